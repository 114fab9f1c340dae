"""One file of each kind. `zz` starts a word that is not language; `qq` one that is, and must be read."""

SAMPLES = {
    "a.txt": "A qqfirst line\nand its qqsequel.\n\nrefuso:words zzlisted\nThe qqend.\n",
    "a.md": """---
title: The qqtitle
slug: zzslug
---

# A qqheading {#zzid}

Some *qqstress*, `zzcode`, `Vec`zzs, $zzmaths$, [qqlink](zztarget "A qqtooltip") and ![qqalt](zz.png).
A [qqreference][zzlabel], a note[^zznote], {{ zztemplate }}, :zzemoji: and <kbd class="zzclass">zzkey</kbd>.

> A qqquote that
> wraps, caffè 😀 and qqafter.

- [x] A qqtask

```sh
zzfenced

zzstill fenced
```

    zzindented

!!! zzkind

    A qqadmonition with `zzcode`.

$$
zzdisplay

- zzmore
$$

| qqcolumn | b |
|---|---|
| qqcell | `zzcell` |

<details><summary>The qqsummary</summary>
<pre>zzpre</pre>
</details>

<!-- A qqremark for editors -->
<!-- markdownlint-disable zzrule -->

[zzlabel]: https://example.org/zzpath
[^zznote]: The qqnote.
""",
    "a.mdx": """import zzthing from './zzfile'
export const zzmeta = {zzkey: 1}

Some qqprose {zzexpression + 1} and <Badge zzprop={{zza: "b c"}} /> then qqmore.

{/* A qqremark */}

<Tabs>

    Some qqindented prose.

</Tabs>
""",
    "a.rst": """.. _zztarget:

A qqtitle
=========

:Author: zzname
:Abstract: The qqabstract

Call :func:`zzfunction` with ``zzliteral``, `zzdefault`, |zzsub|, *qqstress* and
:ref:`the qqlabel <zzref>` or `a qqlink <https://example.org/zzpath>`__ [#zznote]_::

    zzblock

    zzmore

.. autoclass:: zzclass
   :members: zzmember

   Its qqdescription.

.. note:: A qqnote
   that qqwraps.

.. code-block:: zzlanguage
   :caption: The qqcaption
   :name: zzoption

   zzcode and more words

.. function:: zzsignature(a)
              zzother(b)

   The qqdescription.

.. toctree::

   zzpage

>>> zzdoctest
zzoutput

- A qqbullet

======  ======
qqleft  right
======  ======

+--------+
| qqgrid |
+--------+

.. [#zznote] The qqfootnote.
""",
    "a.adoc": """= The qqtitle
:description: The qqsummary
:zzattribute: zzvalue

[[zzanchor]]
== A qqsection

Some *qqbold*, `zzcode`, {zzattribute}, +zzpass+, <<zzref>>, <<zzref,a qqlabel>>, kbd:[zzkey]
and https://example.org/zzpath[a qqlink].

[source,zzlanguage]
----
zzlisting

zzmore
----

 zzliteral

include::zzfile.adoc[]

image::zzfile.png[A qqpicture]

////
A qqremark that is put aside.
////

NOTE: A qqnote.

term::
  Its qqdefinition.

|===
|qqcell |qqother
|===
""",
    "a.tex": r"""\documentclass[zzoption]{zzclass}
\usepackage{zzpackage}
\newcommand{\zzmacro}[1]{zzbody of the macro}
\def\zzother#1{zzbody}
\title{The qqtitle}
\begin{document}
\section*{A qqsection}\label{zzlabel}
Some \emph{qqstress}, \texttt{zzcode}, \verb|zzverb|, \cite[p.~3]{zzkey, zzother}, $zzmaths$, \(zzx\),
\href{zzurl}{a qqlink}, \key{zzkey}, \define{two qqwords}, {\tt zztt}\footnote{A qqnote.} and qqmore.
% A qqremark for later
\[ zzdisplay \]
\begin{align*}
zzaligned

zzmore
\end{align*}
\begin{snippet}
local zztable = {}
print(zztable)
\end{snippet}
\begin{tabular}{zzll}
qqcell & b \\
\end{tabular}
\indexsee{zzindexed by words}{zzother entry here}\caption[A qqshort one]{A qqlong one}
\begin{proverb}[A qqname]{A qqtitle}
A qqsaying.
\end{proverb}
\begin{itemize}[zzoption]
\item A qqitem
\end{itemize}
\end{document}
""",
    "a.bib": """@article{zzkey,
  author = {zzname, title = {zzinside}},
  title = {The {Q}uiet qqtitle of $zzmaths$},
  abstract = "The qqabstract",
  journal = zzjournal,
}
""",
    "a.typ": """#import "zzfile.typ": zzname
#let zzfunction(zzargument) = {
  zzbody
}

= A qqheading <zzlabel>

Some *qqbold*, `zzraw`, $zzmaths$, @zzref, #zzvariable, #link("zzurl")[a qqlink] and qqmore.
// A qqremark here

#figure(image("zzfile.png"), caption: [The qqcaption])

```zzlanguage
zzcode
```
- A qqitem
""",
    "a.html": """<!DOCTYPE zzhtml><html lang="en"><head><title>The qqtitle</title>
<meta name="description" content="A qqdescription"><meta name="zzviewport" content="zzwidth">
<style>/* A qqnote */ p { color: zzred }</style><script>if (a < b) zzcall("<p>") // A qqremark
</script><script lang="ts">let qqname: zzType = "A qqstring here"</script>
<script type="application/json">{"a": "zzdata of a page"}</script></head>
<body><p class="zzclass" title="A qqtip">Some <b>qqbold</b>,
<code>zzcode</code>, {{ zzvariable }} &amp; qqmore.
<img src="zzfile" alt='The qqalt'><span translate="no">zzbrand</span></p><pre>zzpre</pre></body></html>
""",
    "a.xml": """<?xml zzversion="1"?><zzroot><id>zzidentifier</id>
<para>Some <literal>zzcode</literal> and qqprose
here.</para><!-- A qqremark here --><![CDATA[zzdata and more]]></zzroot>
""",
    "a.ipynb": r"""{"cells": [
 {"source": ["# A qqheading\n", "\n",
  "Some `zzcode` and \"qqquoted words\", caff\u00e8."], "cell_type": "markdown"},
 {"cell_type": "code", "outputs": [{"text": ["zzoutput of the cell"], "source": "zzsource too"}],
  "source": "zzcall()  # A qqremark\n"},
 {"cell_type": "raw", "source": ["zzraw text here"]}],
 "metadata": {"kernelspec": {"language": "python", "display_name": "zzkernel name"}}}
""",
    "COMMIT_EDITMSG": """fix(zzscope): a qqsubject

The qqbody, with `zzcode`:

    zzcommand --flag

Signed-off-by: zzname <zz@example.org>
# zzstatus
# ------------------------ >8 ------------------------
+zzdiff
""",
    "a.py": r'''#!/usr/bin/env zzpython
# -*- coding: zzcoding -*-
# Copyright 2020 zzowner
"""A qqsummary."""

import zzmodule  # noqa: zzrule


class qqClass:
    # A qqremark that
    # qqwraps.  # pylint: disable=zzrule
    # zzold = zzcall(1)
    def qqmethod(self, qqparameter):
        """Read ``zzliteral`` and :class:`zzrole`, qqprose.

        Args:
            zzname (zztype): The qqargument.

        :param zzname: The qqfield.
        :rtype: zztype

        Example::

            zzexample is shown here

        >>> zzdoctest()
        zzoutput

        .. code-block:: zzlanguage

            zzcode is shown here
        """
        self.qqattribute = zzmodule.zzcall("zzkey", b"zzbytes are data", r"^zzpattern\s+ [a-z]*$")
        return f"Some {zzvalue!r} and %(zzkey)s qqstring\nqqsecond", "SELECT zzcolumn FROM zztable"
''',
    "a.js": """/**
 * A qqsummary of {@link zzlink}.
 * @param {zzType} zzname - The qqparameter.
 * @example
 * zzexample is shown here
 * @returns {zzType} The qqresult.
 */
// eslint-disable-next-line zzrule
function qqfunction() { return `Some ${zzvalue} qqtemplate here` + /zzpattern "is not" text/; }
const qqview = <p className="zzclass zzother" title="A qqtip">Some qqtext</p>;
""",
    "a.ts": """// @ts-ignore zzreason
interface qqShape { qqfield: zzType } // A qqremark
zzcall('A qqstring');
""",
    "a.tsx": "const qqview = (qqprops: zzType) => <p>Some qqtext</p>; /* A qqremark */\n",
    "a.rs": """/*! A qqcrate.

use zzpath::zzname;
*/

/// A qqsummary of [`zzLink`].
///
/// ```
/// zzexample is shown here
/// ```
fn qqfunction<'a>(qqargument: &'a zzType) { zzcall!('"', "A {zzname} qqstring", r#"A "raw qqone""#); }
""",
    "a.go": """//go:build zztag

// Package main has a qqsummary:
//
//\tzzexample.Run
package main

type qqType struct { qqField zzType `json:"zzkey" yaml:"zzkey"` }

func qqFunction() { zzcall("A %v qqstring") }
""",
    "a.c": """#include "zzheader file.h"
#define QQ_qqmacro "A qqdefinition" // A qqremark
/* A qqblock
 * that qqwraps. */
int qqfunction(char *qqargument) { return zzcall('"', "A %zu qqstring"); }
""",
    "a.cpp": r"""/// \brief A qqbrief of \p zzname.
class qqClass { int qqfield; };
auto s = R"(A raw qqstring here)";
""",
    "a.cs": """/// <summary>A qqsummary of <see cref="zzLink"/> and <c>zzcode</c>.</summary>
class qqClass { void qqMethod() { zzCall($"A {zzvalue} qqstring", @"A qqverbatim one"); } }
""",
    "a.java": """/**
 * A qqsummary of {@code zzcode}.
 * <pre>
 * zzexample is shown here
 * </pre>
 * @author zzname
 */
class qqClass { @Override void qqMethod(zzType qqargument) { zzcall("A qqstring"); } }
""",
    "a.kt": """/** A qqsummary of [zzLink]. */
fun qqFunction() {
    val qqvalue = zzcall("A $zzname qqstring")
}
""",
    "a.rb": """# frozen_string_literal: true
=begin
A qqblock.
=end
# A qqremark
def qqmethod(qqargument)
  zzcall "A #{zzvalue} qqstring", <<~ZZ
    Some qqheredoc text
  ZZ
end
""",
    "a.php": """<p class="<?= $zzclass ?>">Some qqpage</p><?php
/** @param zzType $zzname The qqparameter. */
function qqfunction($qqargument) { return zzcall("A $zzvalue qqstring"); } # A qqremark
""",
    "a.sh": """#!/usr/bin/env zzshell
# shellcheck disable=zzrule
# A qqremark
qqfunction() { zzcommand ${#zzarray} "A $zzvalue qqstring" 'A qqplain one'; }
""",
    "a.lua": """--[[ A qqblock ]]
--- A qqremark
local function qqfunction() zzcall("A qqstring", [[A qqlong one]]) end
""",
    "a.sql": """-- A qqremark
/* A qqblock */
CREATE TABLE qqtable (a TEXT DEFAULT 'A qqstring', b TEXT DEFAULT 'zzkey');
""",
    "a.css": """/* A qqremark */
.qqclass { font-family: "zzfont zzname"; content: "A qqstring"; color: zzvalue }
""",
    "a.yaml": """# A qqremark
qqkey: A qqplain value
quoted: 'It''s a qqquoted one'
single: zzvalue
long: |
  A qqblock of text
run: zzcommand with some words
""",
    "a.toml": """# A qqremark
[qqtable]
qqkey = "A qqstring"
name = "zzvalue"
authors = ["zzname zzsurname"]
""",
    "a.swift": '// A qqremark\nfunc qqfunction() { zzcall("A \\(zzvalue) qqstring") }\n',
    "Makefile": "# A qqremark\nall:\n\tzzcommand zzargument\n",
    "Dockerfile": "# syntax=zzfrontend\n# A qqremark\nFROM zzimage\n",
}

FRAGMENTS = [
    *"\n\r\"'`$#%\\{}[]()<>*_|&:=-a é😀\u0301\0\ud800\ufeff\f\t",
    *("\r\n", "\n\n", '"""', "```\n", "/*", "*/", "<!--", "-->", "$$", "---\n", "----\n", "::\n"),
    *("def qqmethod(", "\\begin{verbatim}", "\\selectlanguage{italian}", "\\'e"),
    *("[x](#a-qqheading)", "`a qqtitle`_", "<i lang=it>"),
]


def contents(outline):
    return [(p.text, p.blocks) for p in outline.pieces], outline.starts, outline.names, outline.links

"""The command line: `--check`, its reports and fixes, and the toolbox commands."""

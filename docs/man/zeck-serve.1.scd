zeck-serve(1)

# NAME

zeck-serve - explore and play the Zeckendorf games in a browser

# SYNOPSIS

*zeck-serve* [_OPTION_...]

*zeck-serve* *-g* _GAME_ _N_... *--export* _FILE_.html

# DESCRIPTION

Serves a page for exploring and playing the games whose tables it finds, and a
JSON API. It prints its address as the first line of standard output, and runs
until SIGINT or SIGTERM. It only reads, and sees tables that are built while it
runs. A damaged table is reported in full on standard error.

With *--export* it writes the page and its answers as one file, which needs no
server. Each _N_ is a number or a range such as 1..40.

# API

/api
	The games, with the n and store of each table.

/api/_GAME_
	Its summary rows.

/api/_GAME_/_POSITION_
	The row of *zeck-query*(1), the values and heights of the bins, and the
	rows of all the moves. A + is a plus. For a bare list, add ?list=_ORDER_.

/api/_GAME_/_POSITION_/line
	Best play to the end.

/api/_GAME_/_POSITION_/map?x=h2&y=h3
	The slice through the position, in which those two heights vary and the
	ones take up the rest.

An error is {"error": ...}, with the status 400 (cannot be read, or too much
work), 404 (no table), 405 (not GET or HEAD), 414 (too long) or 500 (damage, or
the system).

# OPTIONS

*-d*, *--db* _DIR_
	A folder of tables; give it again for more. The default is *$ZECK_DB*, or
	else ./zeck-tables. *$ZECK_PATH* lists further folders, parted by colons.

*--host* _ADDRESS_
	Where to listen. The default, 127.0.0.1, serves this machine alone, and
	0.0.0.0 serves anyone who can reach it.

*--port* _PORT_
	The default is 8080, and 0 picks a free one.

*--cors* _ORIGIN_
	Let pages from an origin such as https://example.org call the API. An
	asterisk allows any.

*--timeout* _SECONDS_
	The time that a client has to send a request, and again to take the reply
	and send the next. The default is 30.

*-j*, *--threads* _T_
	The default is one for each processor, up to 8.

*--export* _FILE_.html
	Write one file instead of serving. It holds up to 100,000 positions and 10
	million moves.

*-g*, *--game* _GAME_
	The game to export, as in *zeck-build*(1). The default is *$ZECK_GAME*.

*-h*, *--help*, *--version*
	Print the help or the version.

# EXIT STATUS

*0*
	The file was written, or the server was told to stop.

*2*
	Bad usage, or too large an export. The message has the n that would fit.

*3*
	No table covers an n to export.

*4*
	A table to export is damaged, foreign or from a newer format.

*5*
	The system refused the port, memory or permission, or a write failed.

# EXAMPLES

```
zeck-build -g reversed --store depth 1..40
zeck-serve -g reversed 1..40 --export reversed.html
```

# SEE ALSO

*zeck-build*(1), *zeck-query*(1), and in share/doc/zeck/docs the page
exploring.md.

zeck-query(1)

# NAME

zeck-query - look up positions of the Zeckendorf game and its variants

# SYNOPSIS

*zeck-query* *-g* _GAME_ [_OPTION_...] [_POSITION_...]

# DESCRIPTION

Prints a tab-separated row for each position, from the richest table of its n:

	position outcome depth move next

The outcome, win or loss, is for the player about to move. With depths stored,
the move is the fastest win or the slowest loss. Without them it is a winning
move, or in a loss the first legal one. A value that is unknown or does not
exist is printed as a hyphen. If a reversed game has no outcomes for that n, a
table of fewer bins that holds the position answers, such as *reversed-bins4*.

With no _POSITION_, it reads one a line from standard input, skipping blank
lines and # comments. A line that cannot be answered gets *error* in every
column and a message with its number, and the rest are still answered. Replies
are flushed before it waits for input, so it can serve as a coprocess.

# POSITIONS

*8+2^3+1^4*
	By value: one 8, three 2s and four 1s. Positions are printed this way.

*F5+3F2+4F1*
	The same, by bin.

*start:18*
	The game's opening position for n = 18.

*(1,0,0,3,4)*
	A bare list, which needs *--list*.

# OPTIONS

*-g*, *--game* _GAME_
	The game, as in *zeck-build*(1). The default is *$ZECK_GAME*.

*-d*, *--db* _DIR_
	A folder of tables; give it again for more. The default is *$ZECK_DB*, or
	else ./zeck-tables. *$ZECK_PATH* lists further folders, parted by colons.

*-o*, *--only* _FIELD_,...
	Print only these columns. Without move and next, a position costs one
	probe.

*--moves*
	Print a row for each legal move, best first, with the outcome and depth
	that the mover gets by playing it.

*--line*
	Print best play to the end, a row for each position on the way.

*-q*, *--quiet*
	Take one position and print nothing. Exit with 0 for a win, 1 for a loss.

*--list* *high-first*|*low-first*|*pieces*
	Read a bare list as heights that end with bin 1, as heights that start
	with it, or as the value of each piece.

*--header*
	Name the columns in a first row.

*--json*
	Print JSON Lines, with the same field names.

*--end-mark*
	End the reply to each input line with an empty line.

*--cache* _SIZE_
	The most memory for decoded values, such as 1G. The default is 64M.
	Where the tables outgrow it, lines that are already waiting are answered
	together: up to a million, and as much text as this size or 64M.

*-j*, *--threads* _T_
	The most threads for such lines. The default is the processors that this
	process may use. No more than 16 are used.

*-h*, *--help*, *--version*
	Print the help or the version.

# EXIT STATUS

Of several, the highest counts.

*0*
	Done; under *-q*, a win.

*1*
	Under *-q*, a loss.

*2*
	Bad usage, or a position that cannot be read.

*3*
	No table covers a position. The message has the command that builds one.

*4*
	A table is damaged, foreign or from a newer format.

*5*
	The system refused memory or permission, or a write failed.

# EXAMPLES

```
zeck-query -g reversed 89+8+3
zeck-query -g accelerated --moves --header start:20
zeck-query -g accelerated --list high-first --line '(1,0,0,3,6)'
seq -f start:%.0f 100 | zeck-query -g reversed -o position,outcome
```

# SEE ALSO

*zeck-build*(1), *zeck-db*(1), *zeck-study*(1), *zeck-serve*(1), and in
share/doc/zeck/docs the pages querying.md, games.md, library.md and python.md.

zeck-study(1)

# NAME

zeck-study - reproduce, extend and draw what is known about the Zeckendorf games

# SYNOPSIS

*zeck-study* _COMMAND_ [*-g* _GAME_] [_OPTION_...] _N_...

*zeck-study* *play* *-g* _GAME_ [_OPTION_...] _POSITION_

# DESCRIPTION

Each _N_ is a number or a range, _A_.._B_ or _A_-_B_. A _POSITION_ is written as
in *zeck-query*(1). Results are a header and tab-separated rows, with a hyphen
for a value that is unknown or does not exist.

*winners*, *strategy*, *graph*, *map*, *check* and *play* read the tables of
*zeck-build*(1). The other commands compute their answers, after checking that
they fit in memory.

# COMMANDS

*winners*
	Who wins each n. share is Player 1's over 2..n, and m is how many times the
	first winning move is repeated. A summary table is enough.

	n winner share m first_moves positions edges

*lengths*
	The turns in the shortest and the longest game, and for the Fibonacci games
	the published formula and bounds.

	n shortest longest shortest_formula longest_bound golden_bound

*random*
	The exact statistics of a game's length when each legal turn is equally
	likely. player1 is the probability that Player 1 wins.

	n mean deviation skewness kurtosis player1

*triples*
	Each reversed position of a ones, b twos and c threes, with a winning move
	if it has one.

	a b c outcome move

*build-up*
	The Build-Up 1-2-3 game: the players put down ones, twos and threes until
	the total is n, and then play the reversed game from them.

	n winner first_moves

*grundy*
	The Sprague-Grundy value of the opening, and the largest of any position of
	n. Not for a misere game.

	n grundy largest

*strategy*
	Each position that the winner meets when the winner plays the best move and
	the loser anything.

	position move next

*graph*
	The game graph as DOT, with wins and losses coloured and best moves bold.

*map*
	A row for each pair of values of two expressions that occurs in all the _N_
	together: those values, and then

	positions losses

*check*
	Tries each published theorem and conjecture at each n. The status is holds,
	refuted, vacuous (no case in range), open (a limit, whose figure so far is
	the value) or untested (a table is missing).

	claim status cases value counterexample

*play*
	A game against the table. Type a move, or hint, undo or quit. On a terminal,
	lines are edited and recalled as in *editline*(7).

# OPTIONS

*-g*, *--game* _GAME_
	The game, as in *zeck-build*(1). The default is *$ZECK_GAME*, except that
	*triples* and *build-up* take reversed, and *check* takes classic,
	accelerated and reversed in turn, unless given *--claim*.

*-d*, *--db* _DIR_
	A folder of tables, which may be repeated. The default is *$ZECK_DB*, or
	else ./zeck-tables. *$ZECK_PATH* lists more, parted by colons. Each n is
	read from its richest table in any of them.

*-j*, *--threads* _T_
	The default, and the most that are used, is the number of processors that
	this process may use. It changes no result.

*--memory* _SIZE_
	The most that an exact computation may take, such as 8G. The default is
	what is available.

*--quiet*
	Show no progress.

*--json*
	Print JSON Lines, with the same field names. Not for *graph*, and for *play*
	only with *--replay*.

*--plot* _FILE_
	Also draw the result, as .pdf, .svg or .png. It needs *gnuplot*(1), or for
	*graph* Graphviz's *dot*(1). Not for *strategy*, *check* or *play*.

*--title* _TEXT_
	The picture's title, which is one line and is shown as typed. An empty one
	leaves it out.

*--size* _W_x_H_
	The picture's size, such as 1200x800, 6x4in, 12x8cm or 120x80mm. Bare numbers
	are pixels, or inches if neither is above 30.

*--y* _FIELD_
	The column to draw or fit, for *winners*, *lengths*, *random*, *build-up*
	and *grundy*.

*--bfile* _FIELD_
	Print only this column of *winners*, *lengths*, *build-up* or *grundy*, as
	an OEIS b-file. A value that does not exist is 0.

*--list* *high-first*|*low-first*|*pieces*
	How to read a position that is a bare list.

*-h*, *--help*, *--version*
	Print the help or the version.

## For winners

*--rows* _FILE_
	Read the rows that *zeck-build*(1) printed, and no tables. A hyphen is
	standard input. The game and _N_ default to those of the file, up to its
	first gap if the share is drawn.

## For lengths

*--show* *shortest*|*longest*
	Print such a game instead: n turns moves. The shortest accelerated game is
	constructed, for any n up to 4294967295.

## For random

*--games* _K_
	Play _K_ games in place of the exact computation, and add standard errors.
	n may then be as large as 4294967295.

*--seed* _S_
	Which games those are. The default is 1.

*--histogram*
	Print the distribution for a single n instead: length probability.

*--fit*
	Print instead a power of n and a power of ln n, each fitted to the mean: law
	factor exponent residual.

## For build-up

*--from* _A_,_B_,_C_
	Answer with these ones, twos and threes already put down. A further column,
	mover, says whose turn it is.

## For grundy, strategy and graph

*--from* _POSITION_
	Start here and not at the opening. _N_ may then be left out.

## For graph

*--best-only*
	Draw only the strategy: the winner's best moves, and all the loser's.

*--turns* _T_
	Go only this many turns on.

*--most-moves* _K_
	Refuse a graph with more moves than this. The default is 1000.

## For map

*--x* _E_, *--y* _E_
	The axes, which are expressions as in *zeck-db*(1). The defaults are h2 and
	h3. *--plot* draws a cell for each row, shaded by its share of losses.

*--from* _POSITION_
	Only the slice through this position, in which the two heights that are the
	axes vary, and the ones take up the rest. _N_ may then be left out.

*--colour* _E_
	Draw the losses in a colour for each value of _E_, up to 12.

## For map and check

*--where* _E_
	Take only the positions where _E_ is true. For *check*, it needs *--claim*.

## For check

*--claim* _E_
	Try this expression on every position, and no published claim.

*--exact-to* _N_
	Try the claims about game lengths, and the repeating strategy, only up to
	this n. The default is 200.

## For play

*--second*
	Let the table move first.

*--replay* _MOVES_
	Check a written game instead, which needs no table: turn player move next
	outcome winner.

# EXIT STATUS

*0*
	Done.

*1*
	*check* refuted a claim, whether or not a table was also missing.

*2*
	Bad usage, a mistake or failure in an expression, an illegal move under
	*--replay*, or a graph too big to draw.

*3*
	A table is missing, or a row of *--rows*. The message has the command that
	builds it.

*4*
	A table is damaged, foreign or from a newer format.

*5*
	The system refused memory, threads or permission, a write failed, or the
	program that draws is missing.

# EXAMPLES

```
zeck-build -g reversed 1..100
zeck-study winners -g reversed 2..100 --plot share.svg
zeck-study graph -g reversed --from 89+8+3 --turns 2 --plot graph.png
zeck-study map -g reversed --from 8+5+1^87 --colour 'h3 % 2' --plot map.png
zeck-study strategy -g reversed 12
zeck-study grundy -g reversed 1..50 --plot grundy.pdf --size 12x8cm
zeck-study check -g reversed 1..100
zeck-study check -g reversed 1..100 --where 'top <= 3 and h2 % 2' --claim win
zeck-study lengths -g accelerated 11 --show shortest
zeck-study random -g accelerated 1000000000 --games 1000
zeck-study play -g accelerated start:11 --replay '4xC1 3xC2 C3 C4'
```

# SEE ALSO

*zeck-build*(1), *zeck-query*(1), *zeck-db*(1), and in share/doc/zeck/docs the
pages studying.md, expressions.md and games.md.

zeck-build(1)

# NAME

zeck-build - solve the Zeckendorf game and its variants, and store the tables

# SYNOPSIS

*zeck-build* *-g* _GAME_ [_OPTION_...] _N_...

*zeck-build* *-g* _GAME_ [_OPTION_...] *--largest*

# DESCRIPTION

Solves every position of each n, and stores one file for it, named
_GAME_-_N_._STORE_.zdb. Each _N_ is a number or a range, _A_.._B_ or _A_-_B_.

After a header, it prints a tab-separated row for each n, in order:

	game n winner positions losses first_moves

The winner is Player 1 or 2, and first_moves lists every winning opening move.

A table that exists is reported, and not solved again. A build that cannot fit
in memory or on the disk is refused before it starts. If one table fails, the
others are still built, until the system refuses three in a row. On SIGINT,
SIGTERM, SIGHUP or SIGUSR1 the builder saves its work and ends by that signal.
After that, or after a crash, the same command resumes. Several builders may
work in one folder.

# GAMES

A game's name is words joined by hyphens, in any order and letter case.

*classic*, *cCkK*, *quilt*
	The values of the pieces: Fibonacci numbers, which is the default; the
	generalized family, for C and K from 1 to 9; or the Fibonacci Quilt.
	*tribonacci* is *c1k2*.

*reversed*
	Play runs from the last position to the first. Not for the quilt.

*accelerated*
	A turn may play one move many times over.

*bins*_B_
	A reversed game of the lowest _B_ bins only, from 2 up, as in
	*reversed-bins4*. Its tables also answer queries in the full game.

*misere*
	A player with no move has won.

# OPTIONS

*-g*, *--game* _GAME_
	The game. The default is *$ZECK_GAME*.

*-d*, *--db* _DIR_
	The folder to build in. The default is *$ZECK_DB*, or else ./zeck-tables.
	Tables in a further *-d*, or in the folders that *$ZECK_PATH* lists with
	colons between them, are not solved again.

*--store* *summary*|*outcome*|*depth*
	Keep only the row; or also win or loss for every position, which is the
	default; or also the turns left when the winner hurries and the loser
	stalls.

*-j*, *--threads* _T_
	The default is the number of processors that this process may use, within
	any cgroup's quota, or fewer if that makes a table fit in memory.

*--memory* _SIZE_
	The most memory to take, such as 8G. The default is what is available,
	within any cgroup's limit.

*--plan*
	Build nothing. For each n, even one that would not fit, print:

	game n positions memory_bytes disk_bytes seconds

	Standard error says which n do not fit the memory or the free disk.

*--largest*
	Build nothing. Print that row for the largest n that fits the memory and
	the free disk. It takes no _N_. With *--memory*, which may describe another
	machine, the disk gives only a warning.

*--hours* _H_
	With *--largest*, the table must also take no longer than this, such as 12
	or 0.5, by the plan's rough estimate.

*--ranks* _R_
	With *--plan* or *--largest*, plan for *zeck-build-mpi*(1) on so many
	machines. *-j* and *--memory* are then for each, and memory_bytes is that
	of the fullest.

*--checkpoint* _S_
	Save a summary's work every _S_ seconds. The default is 540, or longer
	where that would spend over 5% of the time on checkpoints.

*--quiet*
	Show no progress.

*--json*
	Print JSON Lines, with the same field names.

*--level* _J_
	Solve in blocks of bins 1 to _J_, from 4 up. The default is picked for
	each n, and is lower where memory is short. The values stored do not depend
	on it.

*--simd* *portable*|*avx2*|*avx512*
	The instruction set. The default is the widest that this processor runs.

*-h*, *--help*, *--version*
	Print the help or the version.

# EXIT STATUS

*0*
	Done.

*2*
	Bad usage, an n past a limit, or a checkpoint of another number of ranks,
	table or version.

*3*
	A broken link has a table's name.

*4*
	A table is damaged, foreign or from a newer format.

*5*
	The system refused memory, threads, disk or permission.

*6*
	Another builder holds a table. Try again later.

# EXAMPLES

```
zeck-build -g reversed 1..100
zeck-build -g accelerated --store depth 20 100
zeck-build -g reversed --store summary --plan 1000
```

# SEE ALSO

*zeck-build-mpi*(1), *zeck-query*(1), *zeck-db*(1), *zeck-study*(1),
*zeck-serve*(1), and in share/doc/zeck/docs the pages building.md, resuming.md,
games.md and clusters.md.

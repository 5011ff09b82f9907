zeck-db(1)

# NAME

zeck-db - list, verify, count and export tables of the Zeckendorf game and its variants

# SYNOPSIS

*zeck-db* *list*|*verify* [*-g* _GAME_] [_OPTION_...] [_N_...]

*zeck-db* *count*|*export* *-g* _GAME_ [_OPTION_...] _N_...

# DESCRIPTION

Each _N_ is a number or a range, _A_.._B_ or _A_-_B_. *list* and *verify* cover
every table in the folders unless given *-g*, *--store* or _N_. No command
changes a table.

# COMMANDS

*list*
	Prints a header, and for each table:

	game n winner positions losses first_moves store bytes

*verify*
	Checks each table's pages, checksums and summary, and that no position is
	missing. The status is ok, unchecked, damaged or error:

	game n store status

*count*
	Prints a header, and a row for each class that occurs in all the _N_
	together, in numerical order: its *--by* values, and then

	positions losses

*export*
	Prints a header, and for every position:

	position outcome depth

# OPTIONS

*-g*, *--game* _GAME_
	Only this game, named as in *zeck-build*(1). For *count* and *export*,
	the default is *$ZECK_GAME*.

*-d*, *--db* _DIR_
	A folder of tables; give it again for more. The default is *$ZECK_DB*, or
	else ./zeck-tables. *$ZECK_PATH* lists further folders, parted by colons.

*--store* *summary*|*outcome*|*depth*
	Only files of this kind. Without it, *count* and *export* take the richest.
	They can take outcomes from a depth table.

*--json*
	Print JSON Lines, with the same field names.

*-h*, *--help*, *--version*
	Print the help or the version.

## For verify

*--rules*
	Also check each position against its successors, in under 1 GiB of memory,
	and name the first that fails. A summary has no values, so it is unchecked.

*--sample* _K_
	Do that for only _K_ random positions of each table.

*--seed* _S_
	Fix which positions those are. By default they differ each time.

## For verify, count and export

*-j*, *--threads* _T_
	The default is the number of processors that this process may use.

*--quiet*
	Show no progress. *export* shows none, and does not take this.

## For count and export

*--where* _E_
	Keep only the positions where the expression _E_ is true. It has whole
	numbers; the names h1, h2 and so on, n, top, pieces, win, loss and depth;
	the signs + - \* / % abs min max; == != < <= > >=; and not, and, or, implies.

*--format* *tsv*|*csv*|*jsonl*|*raw*
	The default is tsv. raw, for *export*, is the decoded values of one table in
	index order, as DATA.md describes them, and is the same on every machine.

## For count

*--by* _E_,...
	Tell classes apart by the values of these expressions.

## For export

*--limit* _K_
	Stop after _K_ rows.

*--only* *win*|*loss*
	Keep only the positions with this outcome.

*--max-piece* _V_
	Keep only the positions with no piece above _V_.

*--heights*
	Add the columns h1, h2 and so on, which count the pieces in each bin.

# EXIT STATUS

*0*
	Done.

*2*
	Bad usage, a mistake in an expression, or division by zero or overflow.

*3*
	There is no table, or none for an n that was named; a table is misnamed or
	a broken link; or *--rules* found only a summary of some n.

*4*
	A table is damaged, foreign or from a newer format.

*5*
	The system refused memory, threads or permission, or a write failed.

# EXAMPLES

```
zeck-db list
zeck-db verify -g reversed 1..100 --rules --sample 1000
zeck-db count -g reversed 1..100 --where 'top <= 5' --by 'h1 % 2, h2 % 2'
zeck-db export -g reversed 100 --only loss --max-piece 3 --format csv
zeck-db export -g reversed 100 --store outcome --format raw | sha256sum
```

# SEE ALSO

*zeck-build*(1), *zeck-query*(1), *zeck-study*(1), and in share/doc/zeck the
pages DATA.md, docs/checking.md, docs/expressions.md and docs/shipping.md.

# Sums up the log of scripts/gate-rates, sorted by time taken, as a Markdown table. Each line is:
# condition, method, change, milliseconds, slowed by 3%, slowed by 5%, flagged, undecided.

function tally(row, happened) {
    trials[row, column]++
    events[row, column] += happened
}

function is_flagged(algorithm) { return index("," $7 ",", "," algorithm ",") > 0 }

function rate(row, column) {
    return trials[row, column] ? events[row, column] " of " trials[row, column] : "–"
}

function seconds(column,    n) {
    n = trials["undecided", column]
    return n ? sprintf("%.1f, %.1f", taken[column, int((n + 1) / 2)], taken[column, n]) : "–"
}

function print_row(title, row,    i) {
    printf "| %s |", title
    for (i = 1; i <= 4; i++)
        printf " %s |", row == "seconds" ? seconds(columns[i]) : rate(row, columns[i])
    print ""
}

{
    column = $2 "-" $1
    flagged = $7 == "-" ? 0 : split($7, names, ",")
    if ($3 == "slowed") {
        tally(3, is_flagged($5))
        tally(5, is_flagged($6))
        tally("others", flagged > is_flagged($5) + is_flagged($6))
    } else {
        tally($3, flagged > 0)
    }
    tally("undecided", $8 != "-")
    taken[column, trials["undecided", column]] = $4 / 1000
}

END {
    split("paired-quiet paired-busy sequential-quiet sequential-busy", columns, " ")
    print "| Trials with | Paired, quiet | Paired, busy | One then the other, quiet | One then the other, busy |"
    print "|---|--:|--:|--:|--:|"
    print_row("A false alarm on identical code", "identical")
    print_row("A false alarm on moved code", "moved")
    print_row("A false alarm on moved code, beside two slowed algorithms", "others")
    print_row("A 3% slowdown caught", 3)
    print_row("A 5% slowdown caught", 5)
    print_row("Any case undecided", "undecided")
    print_row("Seconds without the builds: median, longest", "seconds")
}

# Lays out lines of "ROW,NAME,NANOSECONDS" as a Markdown table: a column for each name in `peers`,
# then one for each in `ours`, which also says how many times faster it is than the quickest peer.
# The last two rows give the geometric mean and the range of those leads.

function figure(value) {
    return sprintf(value < 9.995 ? "%.2f" : value < 99.95 ? "%.1f" : "%.0f", value)
}

function duration(time,    units, unit) {
    split("ns µs ms s", units, " ")
    for (unit = 1; unit < 4 && time >= 999.5; unit++)
        time /= 1000
    return figure(time) " " units[unit]
}

function note_lead(column, lead) {
    if (!leads[column]++ || lead < least[column])
        least[column] = lead
    if (lead > most[column])
        most[column] = lead
    logs[column] += log(lead)
    return " (" figure(lead) "×)"
}

{
    if (!($1 in known))
        known[rows[++row_count] = $1]
    times[$1, $2] = $3 + 0
}

END {
    peer_count = split(peers, names, ",")
    name_count = split(peers "," ours, names, ",")
    head = "| " heading " |"
    rule = "|---|"
    for (i = 1; i <= name_count; i++) {
        head = head " " names[i] " |"
        rule = rule "--:|"
    }
    print head "\n" rule
    for (r = 1; r <= row_count; r++) {
        line = "| " rows[r] " |"
        quickest = 0
        for (i = 1; i <= name_count; i++) {
            time = times[rows[r], names[i]]
            if (i <= peer_count && time && (!quickest || time < quickest))
                quickest = time
            lead = i > peer_count && time && quickest ? note_lead(i, quickest / time) : ""
            line = line " " (time ? duration(time) : "not timed") lead " |"
        }
        print line
    }
    means = "| Geometric mean |"
    ranges = "| Range |"
    for (i = 1; i <= name_count; i++) {
        means = means (leads[i] ? " **" figure(exp(logs[i] / leads[i])) "×**" : "") " |"
        ranges = ranges (leads[i] ? " " figure(least[i]) "–" figure(most[i]) "×" : "") " |"
    }
    print means "\n" ranges
}

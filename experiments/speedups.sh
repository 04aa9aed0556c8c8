# shellcheck shell=bash
# The table that the scripts which compare VMs print.

# print_speedups 'MEASURE...' VM... reads lines of a name, the index of a VM and a time for each measure. It prints
# the medians, with each VM's speed-up over the first. A geomean that would lack a row is absent.
print_speedups() {
    local i vms=("${@:2}")
    for i in "${!vms[@]}"; do echo "VM $((i + 1)): ${vms[i]}"; done
    awk -v measures="$1" -v vms="${#vms[@]}" '
        function median(key,    n, i, j, v, held) {
            n = split(samples[key], v)
            for (i = 2; i <= n; i++)
                for (j = i; j > 1 && v[j - 1] + 0 > v[j] + 0; j--) { held = v[j]; v[j] = v[j - 1]; v[j - 1] = held }
            return n ? (v[int((n + 1) / 2)] + v[int(n / 2) + 1]) / 2 : 0
        }
        function cell(format, value) { printf " %10s", value ? sprintf(format, value) : "-" }
        !($1 in seen) { seen[$1]; names[++rows] = $1 }
        { for (m = 3; m <= NF; m++) samples[$1, $2, m - 2] = samples[$1, $2, m - 2] " " $m }
        END {
            count = split(measures, measure)
            printf "%-26s", ""
            for (m = 1; m <= count; m++)
                for (vm = 0; vm < vms; vm++) {
                    printf " %10s", measure[m] " " (vm + 1)
                    if (vm) printf " %10s", "speed-up"
                }
            for (row = 1; row <= rows; row++) {
                printf "\n%-26s", names[row]
                for (m = 1; m <= count; m++)
                    for (vm = 0; vm < vms; vm++) {
                        time = median(names[row] SUBSEP vm SUBSEP m)
                        cell("%.2f", time)
                        if (!vm) { base = time; continue }
                        cell("%.2fx", time ? base / time : 0)
                        if (time && base) { logs[m, vm] += log(base / time); ratios[m, vm]++ }
                    }
            }
            printf "\n%-26s", "geomean"
            for (m = 1; m <= count; m++)
                for (vm = 0; vm < vms; vm++) {
                    printf " %10s", ""
                    if (vm) cell("%.2fx", rows && ratios[m, vm] == rows ? exp(logs[m, vm] / rows) : 0)
                }
            print ""
        }'
}

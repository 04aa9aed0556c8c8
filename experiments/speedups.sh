# shellcheck shell=bash
# What the scripts that compare VMs share: their options and their table.

# read_comparison_options ARGUMENT... sets `rounds`, `vms` and `operands`, or calls the script's `usage`.
# shellcheck disable=SC2034 # The script reads them.
read_comparison_options() {
    rounds='' vms=() operands=()
    [[ -n ${CUPPER_JDK:-} ]] || usage
    while (($#)); do
        case $1 in
        --rounds) if [[ ${2:-} =~ ^(0|[1-9][0-9]*)$ ]]; then rounds=$2 && shift; else usage; fi ;;
        --vm)
            [[ -n ${2:-} ]] || usage
            # A relative path must outlast a change of folder.
            if [[ ${2%% *} == [!/]*/* ]]; then vms+=("$PWD/$2"); else vms+=("$2"); fi
            shift
            ;;
        *) operands+=("$1") ;;
        esac
        shift
    done
}

# print_speedups 'MEASURE...' VM... reads lines of a name, the index of a VM and a time for each measure. It prints
# the medians, with the first VM's divided by each other's. A geomean that would lack a row is absent.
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
        function cell(format, value) { printf " %9s", value ? sprintf(format, value) : "-" }
        !($1 in seen) { seen[$1]; names[++rows] = $1 }
        { for (m = 3; m <= NF; m++) samples[$1, $2, m - 2] = samples[$1, $2, m - 2] " " $m }
        END {
            count = split(measures, measure)
            printf "%-26s", ""
            for (m = 1; m <= count; m++)
                for (vm = 0; vm < vms; vm++) {
                    printf " %9s", measure[m] " " (vm + 1)
                    if (vm) printf " %9s", "1 / " (vm + 1)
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
                    printf " %9s", ""
                    if (vm) cell("%.2fx", rows && ratios[m, vm] == rows ? exp(logs[m, vm] / rows) : 0)
                }
            print ""
        }'
}

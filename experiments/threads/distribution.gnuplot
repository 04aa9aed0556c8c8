# Draws the distribution of time to safepoint as SVG. The arguments are the CSV file, a program, and its VMs.
set terminal svg size 860,440 background "white"
set datafile separator ","
set title sprintf("Time to safepoint beside a thread in '%s'", ARG2)
set xlabel "time to safepoint (µs)"
set ylabel "safepoints reached in this time (%)"
set logscale x
set yrange [0:100]
set key outside right
set grid

# A scheme keeps its colour under each engine. The JIT's lines are dashed, and HotSpot's are grey.
is_hotspot(vm) = strstrt(vm, "hotspot/") == 1
scheme(vm) = vm[strstrt(vm, "/"):]
colour(vm) = sum [i = 1:words(ARG3)] (word(ARG3, i) eq "interpreter".scheme(vm) ? i - 2 : 0)
set linetype 100 linecolor rgb "gray40"
plot for [vm in ARG3] ARG1 using (strcol(1) eq ARG2 && strcol(2) eq vm ? $4 : NaN):3 with lines \
    linetype (is_hotspot(vm) ? 100 : colour(vm)) linewidth 2 \
    dashtype (strstrt(vm, "jit/") == 1 || vm eq "hotspot/G1" ? 2 : 1) title vm

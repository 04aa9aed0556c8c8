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
colours = "gray40 gray40 #0072B2 #E69F00 #009E73 #D55E00 #CC79A7 #56B4E9 black"
scheme(vm) = vm[strstrt(vm, "/"):]
do for [i = 1:words(ARG3)] {
    vm = word(ARG3, i)
    colour = i <= 2 ? i : int(sum [j = 3:words(ARG3)] (word(ARG3, j) eq "interpreter".scheme(vm) ? j : 0))
    dashes = strstrt(vm, "jit/") == 1 || i == 2 ? 2 : 1
    set style line i linecolor rgb word(colours, (colour - 1) % words(colours) + 1) linewidth 2 dashtype dashes
}
plot for [i = 1:words(ARG3)] ARG1 using (strcol(1) eq ARG2 && strcol(2) eq word(ARG3, i) ? $4 : NaN):3 \
    with lines linestyle i title word(ARG3, i)

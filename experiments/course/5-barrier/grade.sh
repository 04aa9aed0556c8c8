# shellcheck shell=bash disable=SC2154,SC2034 # `course` sets and uses the variables.

build() {
    link_plugin -idirafter "$root" "$assignment/given/collector.c" "$submission/barrier.c"
}

is_sound() {
    [[ -f ../sound ]] || matches_hotspot -XX:+VerifyHeap -- Stores old-to-young
    touch ../sound
}

# remembers PATTERN COUNT HINT, provided that it is sound: a barrier that does nothing remembers little too.
remembers() {
    is_sound
    matches_hotspot -XX:+VerifyHeap -- Stores "$1"
    local count
    count=$(sed -n 's/^remembered boxes and arrays of them: //p' err | tail -n 1)
    [[ $count == "$2" ]] || fail "It called remember ${count:0:20} times, and should call it $2 times. $3" \
        "To repeat it: ./course run 5 Stores $1"
}

tests() {
    check sound 20 "it misses no store of a young object into an old one" is_sound
    check copies 15 "nor any in System.arraycopy" remembers copy 5 "One array is copied into, between five collections."
    check stress 20 "it is right under stress and verification" \
        matches_hotspot -XX:StressGC=128k -XX:+VerifyHeap -- Exercise
    check once 15 "it remembers an object once between collections" remembers old-to-young 500 \
        "100 boxes are stored into, between five collections."
    check young 15 "it never remembers a young object" remembers young-to-young 0 "The collector scans those anyway."
    check old 15 "nor for a store of null or of an old object" remembers old-to-old 0 "Those keep no young object alive."
}

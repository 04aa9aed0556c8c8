package cupper.heavy;

/** Its constructor builds a live set of about so many megabytes, in HotSpot's object sizes. */
interface Program {
    /** Allocates about 10 MB, and leaves the live set as large as it was. */
    void round();

    long checksum();
}

# Cannot stop one thread alone.
# fails alone: stopped the world
/\.set_armed_alone =/d

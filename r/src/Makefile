# CMake has made tiecast.so by now: see ../configure.
all clean:

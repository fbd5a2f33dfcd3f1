// CMake needs a source file to attach the shared precompiled header to.

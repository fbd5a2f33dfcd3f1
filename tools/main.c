//===- main.c - Starts one of the tools -----------------------------------===//

/// One of those in common/Tool.h.
int VMAP_TOOL_MAIN(int argc, char **argv);

int main(int argc, char **argv) { return VMAP_TOOL_MAIN(argc, argv); }

const char *source = "kernel void k(global int *out) {\n"  // The first line.
                     R"x(  *out = '"';)x" "\n}\n";

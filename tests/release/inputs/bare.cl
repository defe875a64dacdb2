kernel void k(global int *out, int n) { out[get_global_id(0)] = n; }

kernel void scale(global uint *out, global const float *in, global short *steps, int factor,
                  local int *scratch, global int *unused, global uchar *filled) {
  out[get_global_id(0)] = in[get_global_id(0)] * factor;
}

// Conversion Rules for Integer Channel Data Types: write_imagei saturates to the channel.
// right: valid
/* cldelta
global = [1]
[args]
a = { width = 1, height = 1, order = "rgba", type = "signed_int16" }
in = [40000, -40000, -1, 32767]
[expect]
a = [32767, -32768, -1, 32767]
*/
kernel void k(write_only image2d_t a, global const int4 *in) { write_imagei(a, (int2)0, in[0]); }

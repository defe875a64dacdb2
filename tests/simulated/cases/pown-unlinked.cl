// simulated: the build failed
/* cldelta
global = [1]

[args]
out = { count = 1 }
*/
kernel void k(global float2 *out) {
  out[0] = pown(out[0], (int2)(2));
}

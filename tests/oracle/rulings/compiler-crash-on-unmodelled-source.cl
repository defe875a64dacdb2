/* cldelta
global = [1]
[args]
out = { count = 1 }
*/
// simulated: undecided: cold
__attribute__((cold)) float f(float x) { return lgamma(x); }
kernel void k(global float *out) { *out = f(*out + 2); }

/* cldelta
global = [1]
[args]
out = { count = 3 }
[expect]
out = ["any", "any", 7]
*/
kernel void k(global int *out) {
  union { int whole[2]; int part[1]; } indexed = {{1, 2}}, dereferenced = {{1, 2}};
  indexed.part[0] = 7;
  *dereferenced.part = 7;
  out[0] = indexed.whole[1];
  out[1] = dereferenced.whole[1];
  out[2] = dereferenced.whole[0];
}

/* cldelta
global = [2]
[args]
out = { count = 2 }
n = 3
*/
// gives: { *out = n * 5; }
// gives: = convert_float(n); }
// gives: global = [1]
// never: goto
// never: = table[n]; }
kernel void k(global int *out, int n) {
  int table[4] = {1, 2, 3, 4};
  int early = n * 5;
  if (rotate(early, n) > convert_float(n)) goto end;
  out[get_global_id(0)] = table[n];
end:;
}

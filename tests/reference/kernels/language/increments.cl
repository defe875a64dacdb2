/* cldelta
global = [1]
[args]
out = { count = 6 }
[expect]
out = [5, 7, 7, -128, 1, 3]
*/
kernel void k(global int *out) {
  int i = 5;
  char c = 127;
  bool b = true;
  int a[2] = {2, 3}, *p = a;
  out[0] = i++;
  out[1] = ++i;
  out[2] = i--;
  c++;
  out[3] = c;
  b++;
  out[4] = b;
  out[5] = *++p;
}

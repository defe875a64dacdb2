/* cldelta
version = 1
global = [1]
*/
// The bug: The compiler crashes on `uchar x[1] = {1}`.
kernel void k(void) {
  uchar x[1] = {1};
}

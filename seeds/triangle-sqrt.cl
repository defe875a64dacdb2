/* cldelta
global = [55]

[args]
matrix = { count = 100, fill = -1.0 }
n = 10
*/
// NVIDIA: cell (3, 3) is never written, since sqrt(225.0f) is 1 ulp high. The specification allows it.
kernel void fill_triangle(global float *matrix, uint n) {
  int k = get_global_id(0);
  int side = 2 * n + 1;
  int row = floor((side - sqrt((float)(side * side - 8 * k))) / 2.0f);
  int column = k - (int)n * row + row * (row - 1) / 2 + row;
  if (row >= n || column >= n)
    return;
  matrix[row * n + column] = k;
  if (row != column)
    matrix[column * n + row] = -9999.0f;
}

/* cldelta
global = [2]
local = [2]
options = "-cl-std=CL3.0"

[args]
line = { width = 2, order = "rgba", type = "signed_int32", range = [1, 1] }
table = { width = 2, order = "rgba", type = "signed_int16", range = [10, 1] }
lines = { width = 2, layers = 3, order = "rgba", type = "signed_int8", range = [0, 1] }
planes = { width = 2, height = 3, layers = 4, order = "rgba", type = "signed_int32", range = [0, 1] }
cube = { width = 2, height = 3, depth = 4, order = "rgba", type = "signed_int32", range = [0, 2] }
rows = { width = 2, layers = 3, order = "rgba", type = "signed_int32", fill = 7 }
sum = { count = 1 }
scale = [0.5, 2.0]

[expect]
sum = [514]
*/
kernel void k(image1d_t line, image1d_buffer_t table, image1d_array_t lines, image2d_array_t planes,
              image3d_t cube, write_only image1d_array_t rows, global atomic_int *sum, global half *scale) {
  int x = get_global_id(0);
  int4 all = read_imagei(line, x) + read_imagei(table, x) + read_imagei(lines, (int2)(x, 2)) +
             read_imagei(planes, (int4)(x, 2, 3, 0)) + read_imagei(cube, (int4)(x, 1, 2, 0));
  write_imagei(rows, (int2)(x, 1), all);
  atomic_fetch_add_explicit(sum, all.w, memory_order_relaxed, memory_scope_work_group);
  vstore_half(vload_half(x, scale) * 3, x, scale);
}

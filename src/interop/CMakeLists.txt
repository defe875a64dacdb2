cldelta_library(interop cldelta_device cldelta_family cldelta_oracle cldelta_reference)
cldelta_embed(cldelta_interop hosts.inc ${CMAKE_CURRENT_SOURCE_DIR}/templates/c.c.in
              ${CMAKE_CURRENT_SOURCE_DIR}/templates/pyopencl.py.in)

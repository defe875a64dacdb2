#include <fmt/format.h>

#include "lang/builtins/families.h"

namespace cldelta::lang {
namespace {

constexpr ImageKind image_kinds[] = {ImageKind::image1d,       ImageKind::image1d_buffer,
                                     ImageKind::image1d_array, ImageKind::image2d,
                                     ImageKind::image2d_array, ImageKind::image3d,
                                     ImageKind::image2d_depth, ImageKind::image2d_array_depth};

/// The conditions under which a device has images of this kind and access.
std::string conditions_for(ImageKind kind, std::string_view access) {
  std::string conditions = is_depth(kind) ? "+cl_khr_depth_images " : "";
  if (access == "rw") conditions += "+__opencl_c_read_write_images ";
  if (access != "r" && kind == ImageKind::image3d) conditions += "+cl_khr_3d_image_writes ";
  return conditions;
}

std::string coordinate_width(ImageKind kind) {
  const unsigned count = dimensions_of(kind) + is_layered(kind);
  return width_suffix(count == 3 ? 4 : count);
}

void add_reads_and_writes(BuiltinTable& table, Scalar scalar, std::string_view suffix) {
  std::vector<std::string> reads;
  std::vector<std::string> writes;
  for (const ImageKind kind : image_kinds) {
    if (is_depth(kind) && scalar != Scalar::f32) continue;
    const std::string width = coordinate_width(kind);
    const auto line = [&](std::string_view access, std::string_view result,
                          const std::string& rest) {
      return fmt::format("{} {} {}: {} {}.{} {}", name_of(scalar), is_depth(kind) ? 1 : 4,
                         conditions_for(kind, access), result, access, name_of(kind), rest);
    };
    for (const char* access : {"r", "rw"}) reads.push_back(line(access, "T", "int" + width));
    for (const char* access : {"w", "rw"})
      writes.push_back(line(access, "void", "int" + width + " T"));
    if (kind == ImageKind::image1d_buffer) continue;
    for (const char* coordinates : {"sampler int", "sampler float"})
      reads.push_back(line("r", "T", coordinates + width));
  }
  for (const bool is_read : {true, false}) {
    Builtin& row = table.add(is_read ? Operation::read_image : Operation::write_image,
                             is_read ? reads : writes);
    row.name += suffix;
    row.scalar = scalar;
  }
}

void add_image_query(BuiltinTable& table, Operation operation) {
  std::vector<std::string> overloads;
  for (const ImageKind kind : image_kinds) {
    const unsigned dimensions = dimensions_of(kind);
    const bool needs_rows =
        operation == Operation::get_image_height || operation == Operation::get_image_dim;
    if ((needs_rows && dimensions == 1) ||
        (operation == Operation::get_image_depth && dimensions != 3) ||
        (operation == Operation::get_image_array_size && !is_layered(kind)))
      continue;
    const char* result = operation == Operation::get_image_array_size ? "size"
                         : operation != Operation::get_image_dim      ? "int"
                         : dimensions == 3                            ? "int4"
                                                                      : "int2";
    for (const char* access : {"r", "w", "rw"})
      overloads.push_back(fmt::format("int 1 {}: {} {}.{}", conditions_for(kind, access), result,
                                      access, name_of(kind)));
  }
  table.add(operation, std::move(overloads));
}

}  // namespace

void add_image_builtins(BuiltinTable& table) {
  table.begin(Family::image, false);
  add_reads_and_writes(table, Scalar::f32, "f");
  add_reads_and_writes(table, Scalar::i32, "i");
  add_reads_and_writes(table, Scalar::u32, "ui");
  add_reads_and_writes(table, Scalar::f16, "h");
  table.begin(Family::image);
  for (const Operation operation :
       {Operation::get_image_width, Operation::get_image_height, Operation::get_image_depth,
        Operation::get_image_array_size, Operation::get_image_dim,
        Operation::get_image_channel_data_type, Operation::get_image_channel_order})
    add_image_query(table, operation);
}

}  // namespace cldelta::lang

#include "oracle/features.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "case/features.h"
#include "case/source.h"
#include "lang/build_options.h"
#include "lang/builtin_calls.h"
#include "lang/builtins/overloads.h"
#include "lang/queries.h"

namespace cldelta::oracle {
namespace {

using lang::Node;

/// The target in that version of OpenCL C, with what the version implies.
lang::Target in_version(lang::Target target, unsigned version) {
  target.language_version = version;
  if (version == 200)
    target.extensions.insert(
        target.extensions.end(),
        {"__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst",
         "__opencl_c_atomic_scope_device", "__opencl_c_atomic_scope_all_devices",
         "__opencl_c_generic_address_space", "__opencl_c_read_write_images",
         "__opencl_c_work_group_collective_functions", "cl_khr_3d_image_writes",
         "cl_khr_depth_images"});
  if (version >= 310)
    target.extensions.insert(
        target.extensions.end(),
        {"cl_khr_extended_bit_ops", "cl_khr_integer_dot_product", "cl_khr_subgroup_extended_types",
         "cl_khr_subgroup_rotate", "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative",
         "__opencl_c_subgroups", "__opencl_c_integer_dot_product_input_4x8bit",
         "__opencl_c_integer_dot_product_input_4x8bit_packed"});
  if (target.has("__opencl_c_3d_image_writes"))
    target.extensions.emplace_back("cl_khr_3d_image_writes");
  return target;
}

bool is_written_3d_image(const lang::Type& type) {
  return type.is_image() && type.image_kind == lang::ImageKind::image3d &&
         type.image_access != lang::ImageAccess::read_only;
}

/// Empty for a node that is no call of an `atom_` function.
std::string extension_of_atom_call(const Node& node) {
  const lang::Builtin* builtin = lang::builtin_of(node);
  if (!builtin || !builtin->is_extension_spelling || !node.child(0).type.is_pointer()) return "";
  return lang::atomics_extension(builtin->operation, node.type.scalar,
                                 node.child(0).type.element->space == lang::AddressSpace::local);
}

/// Finds the first thing that some nodes use and a target lacks.
class FeatureCheck {
 public:
  explicit FeatureCheck(lang::Target target) : target_(std::move(target)) {}

  void visit(const Node& node, bool is_in_fence = false) {
    check_type(lang::innermost_element(node.type));
    if (const auto* literal = node.get_if<lang::Literal>())
      check_order_or_scope(literal->spelling, is_in_fence);
    const lang::Builtin* builtin = lang::builtin_of(node);
    if (builtin) check_call(node, *builtin);
    if (builtin) is_in_fence = builtin->operation == lang::Operation::atomic_work_item_fence;
    for (const lang::NodePtr& child : node.children)
      if (!lacked_) visit(*child, is_in_fence);
  }

  const std::optional<std::string>& lacked() const { return lacked_; }

 private:
  void lack(std::string_view feature) {
    if (!lacked_) lacked_ = feature;
  }
  void need(std::string_view extension) {
    if (!target_.has(extension)) lack(extension);
  }

  void check_type(const lang::Type& type) {
    if (type.is_floating() && type.scalar == lang::Scalar::f64) need("cl_khr_fp64");
    const bool is_wide = type.is_integral() && lang::byte_size(type.scalar) == 8;
    if (is_wide && target_.embedded_profile && target_.address_bits < 64 &&
        !target_.has("__opencl_c_int64"))
      need("cles_khr_int64");
    if (is_wide && type.is_atomic) need_wide_atomics();
    if (!type.is_image()) return;
    if (!target_.images) lack("images");
    if (is_depth(type.image_kind)) need("cl_khr_depth_images");
    if (type.image_access == lang::ImageAccess::read_write) need("__opencl_c_read_write_images");
    if (is_written_3d_image(type)) need("cl_khr_3d_image_writes");
    const bool is_of_1_0 =
        type.image_kind == lang::ImageKind::image2d || type.image_kind == lang::ImageKind::image3d;
    if (!is_of_1_0 && target_.opencl_version < 120)
      lack(fmt::format("OpenCL 1.2, for {}", name_of(type.image_kind)));
  }

  void need_wide_atomics() {
    need("cl_khr_int64_base_atomics");
    need("cl_khr_int64_extended_atomics");
  }

  /// Every device has fences that acquire and release.
  void check_order_or_scope(std::string_view name, bool is_in_fence) {
    if (!name.starts_with("memory_")) return;
    if (name == "memory_order_seq_cst") need("__opencl_c_atomic_order_seq_cst");
    if (!is_in_fence && (name.starts_with("memory_order_acq") || name == "memory_order_release"))
      need("__opencl_c_atomic_order_acq_rel");
    if (name == "memory_scope_device") need("__opencl_c_atomic_scope_device");
    if (name.starts_with("memory_scope_all_")) need("__opencl_c_atomic_scope_all_devices");
  }

  /// A function that is given no order or no scope takes the strongest order, or the device.
  void check_atomic_defaults(const Node& call, const lang::Builtin& builtin) {
    using enum lang::Operation;
    if (builtin.operation == atomic_init) return;
    if (lang::byte_size(call.child(0).type.element->scalar) == 8) need_wide_atomics();
    const bool is_explicit = builtin.name != builtin.stem;
    const bool compares = builtin.operation == atomic_compare_exchange_strong ||
                          builtin.operation == atomic_compare_exchange_weak;
    const bool takes_no_value = builtin.operation == atomic_load ||
                                builtin.operation == atomic_flag_test_and_set ||
                                builtin.operation == atomic_flag_clear;
    const std::size_t with_scope = compares ? 6 : takes_no_value ? 3 : 4;
    if (!is_explicit) need("__opencl_c_atomic_order_seq_cst");
    if (call.children.size() < with_scope) need("__opencl_c_atomic_scope_device");
  }

  void check_call(const Node& call, const lang::Builtin& builtin) {
    if (const std::string extension = extension_of_atom_call(call); !extension.empty())
      return need(extension);
    if (builtin.family == lang::Family::atomic_object) check_atomic_defaults(call, builtin);
    if (builtin.family == lang::Family::print && target_.language_version < builtin.since_version &&
        !target_.has("cl_amd_printf") && !target_.has("cl_intel_printf") &&
        !target_.has("cl_arm_printf"))
      lack("OpenCL C 1.2, for printf");
    const bool is_optional = std::ranges::none_of(builtin.overloads, [](const std::string& line) {
      return lang::extensions_named_in(line).empty();
    });
    if (!is_optional || builtin.overloads.empty() || !checked_.insert(&builtin).second ||
        !lang::signatures_of(builtin, target_).empty())
      return;
    for (const std::string_view extension : lang::extensions_named_in(builtin.overloads.front()))
      need(extension);
  }

  const lang::Target target_;
  std::set<const lang::Builtin*> checked_;
  std::optional<std::string> lacked_;
};

std::set<lang::NodeId> launched_functions(const lang::Program& program, const Node& kernel) {
  std::set<lang::NodeId> reached = {kernel.id};
  for (std::vector<const Node*> pending = {&kernel}; !pending.empty();) {
    const Node& function = *pending.back();
    pending.pop_back();
    lang::walk(function, [&](const Node& node) {
      if (!node.is<lang::Call>() || !reached.insert(lang::referent_of(node)).second) return;
      for (const lang::NodePtr& declaration : program.declarations)
        if (declaration->id == lang::referent_of(node)) pending.push_back(declaration.get());
    });
  }
  return reached;
}

}  // namespace

unsigned language_version_of(const cases::Case& test, const lang::Target& target) {
  const unsigned asked = lang::parse_build_options(test.options).language_version;
  return asked ? asked : target.language_version;
}

std::optional<std::string> lacked_feature(const cases::Case& test, const device::Device& device,
                                          Extent extent) {
  std::set<lang::NodeId> launched;
  for (const cases::Step& step : test.steps)
    if (const Node* kernel = cases::kernel_of(test, step);
        kernel && extent == Extent::launched_code)
      launched.merge(launched_functions(test.program, *kernel));
  FeatureCheck check(in_version(device.target, language_version_of(test, device.target)));
  for (const lang::NodePtr& declaration : test.program.declarations)
    if (launched.empty() || !declaration->is<lang::Function>() ||
        launched.contains(declaration->id))
      check.visit(*declaration);
  if (check.lacked()) return check.lacked();
  constexpr const char* extension = "cl_intel_required_subgroup_size";
  if (required_sub_group_size(test) && !device.target.has(extension) &&
      (launched.empty() || lang::uses_sub_groups(test.program)))
    return extension;
  return std::nullopt;
}

std::optional<std::string> extension_without_pragma(const cases::Case& test,
                                                    const lang::Target& target) {
  const unsigned version = language_version_of(test, target);
  std::set<std::string> used;
  lang::walk(test.program, [&](const Node& node) {
    const lang::Type& type = lang::innermost_element(node.type);
    const lang::Type& pointee = type.is_pointer() ? *type.element : type;
    if (pointee.is_floating() && pointee.scalar == lang::Scalar::f64 && version < 120)
      used.insert("cl_khr_fp64");
    // A half in memory needs no extension.
    if (type.is_floating() && type.scalar == lang::Scalar::f16 && !node.is<lang::Typedef>() &&
        (type.is_vector() || !lang::is_lvalue(node)))
      used.insert("cl_khr_fp16");
    if (is_written_3d_image(type) && version < 200) used.insert("cl_khr_3d_image_writes");
    used.insert(extension_of_atom_call(node));
  });
  used.erase("");
  for (const std::string& extension : cases::enabled_extensions(cases::source_of(test)))
    used.erase(extension);
  return used.empty() ? std::nullopt : std::optional(*used.begin());
}

std::optional<std::uint32_t> required_sub_group_size(const cases::Case& test) {
  for (const cases::Step& step : test.steps) {
    const Node* kernel = cases::kernel_of(test, step);
    const lang::Attribute* required =
        kernel ? lang::find_attribute(*kernel, "intel_reqd_sub_group_size") : nullptr;
    if (required && !required->arguments.empty() && required->arguments.front() != 0)
      return static_cast<std::uint32_t>(required->arguments.front());
  }
  return std::nullopt;
}

}  // namespace cldelta::oracle

#include "case/features.h"

#include <algorithm>
#include <span>

#include "case/retargeter.h"
#include "case/source.h"
#include "lang/builtins.h"

namespace cldelta::cases {
namespace {

using FeatureNames = std::vector<std::string>;

// What a target has other than as an extension.
constexpr std::string_view image_support = "images";
constexpr std::string_view opencl_c_1_2 = "OpenCL C 1.2";
constexpr std::string_view latest_opencl = "a later version of OpenCL";

/// Where either of two would do, the earlier is named.
const FeatureNames& optional_features() {
  static const FeatureNames features = [] {
    FeatureNames names = {"cl_khr_fp64",
                          "cl_khr_fp16",
                          std::string(image_support),
                          std::string(opencl_c_1_2),
                          "cl_khr_subgroups",
                          "__opencl_c_subgroups",
                          "cl_khr_3d_image_writes",
                          "cl_khr_depth_images",
                          "__opencl_c_read_write_images",
                          "__opencl_c_generic_address_space",
                          "__opencl_c_program_scope_global_variables",
                          "__opencl_c_atomic_order_acq_rel",
                          "__opencl_c_atomic_order_seq_cst",
                          "__opencl_c_atomic_scope_device",
                          "__opencl_c_atomic_scope_all_devices",
                          "__opencl_c_work_group_collective_functions",
                          "__opencl_c_pipes",
                          "__opencl_c_device_enqueue",
                          "__opencl_c_fp64",
                          "__opencl_c_int64",
                          "__opencl_c_images",
                          "cl_khr_byte_addressable_store",
                          "cl_khr_gl_msaa_sharing",
                          "cl_khr_mipmap_image",
                          "cl_khr_mipmap_image_writes"};
    for (std::string& name : lang::extensions_with_builtins()) names.push_back(std::move(name));
    names.emplace_back("cl_intel_required_subgroup_size");
    names.emplace_back(latest_opencl);
    return names;
  }();
  return features;
}

bool is_foreign_extension(const std::string& name) {
  return std::ranges::count(optional_features(), name) == 0;
}

lang::Target with_features(lang::Target target, std::span<const std::string> features) {
  for (const std::string& feature : features) {
    if (feature == image_support)
      target.images = true;
    else if (feature == opencl_c_1_2)
      target.language_version = std::max(target.language_version, 120u);
    else if (feature == latest_opencl)
      target.opencl_version = std::max(target.opencl_version, 300u);
    else if (!target.has(feature))
      target.extensions.push_back(feature);
  }
  return target;
}

/// The sets of features to try on a rejected source, the largest first.
std::vector<FeatureNames> feature_sets_for(const Case& test) {
  const FeatureNames enabled = enabled_extensions(source_of(test));
  FeatureNames all = enabled;
  all.insert(all.end(), optional_features().begin(), optional_features().end());
  // A vendor's branch may call functions that Clang does not know, and a pointer without an
  // address space changes its meaning with the generic one.
  FeatureNames cautious = all;
  std::erase_if(cautious, [&](const std::string& name) {
    return is_foreign_extension(name) || name == "__opencl_c_generic_address_space" ||
           (name.starts_with("cl_intel_") && std::ranges::count(enabled, name) == 0);
  });
  return {std::move(all), std::move(cautious)};
}

/// Parses one case's source for a target with further features.
class FeatureTrial {
 public:
  FeatureTrial(const lang::Target& target, const Case& test)
      : target_(target), test_(test), source_(source_of(test)) {}

  bool accepts(const FeatureNames& features) {
    const frontend::Parsed parsed = parse_for(test_, source_, with_features(target_, features));
    if (const auto& error = parsed.error) {
      if (!error->crashed_clang && (!last_error_ || error->line > last_error_->line))
        last_error_ = Rejection{false, error->line, error->message};
      return false;
    }
    return std::ranges::all_of(test_.steps, [&](const Step& step) {
      return step.kernel.empty() || lang::find_function(parsed.program, step.kernel);
    });
  }

  /// Of features that are enough together, some that are enough too and can spare none.
  FeatureNames needed_among(FeatureNames enough) {
    std::erase_if(enough, [&](const std::string& name) {
      return with_features(target_, {&name, 1}) == target_;
    });
    FeatureNames needed;
    // The shortest start of the list that is enough ends with a feature that is needed.
    while (!enough.empty() && (needed.empty() || !accepts(needed))) {
      std::size_t too_few = 0;
      while (too_few + 1 < enough.size()) {
        // What is needed tends to stand near the start.
        const std::size_t count = std::min(2 * too_few + 1, (too_few + enough.size()) / 2);
        FeatureNames some = needed;
        some.insert(some.end(), enough.begin(), enough.begin() + count);
        if (accepts(some))
          enough.resize(count);
        else
          too_few = count;
      }
      needed.insert(needed.begin(), std::move(enough.back()));
      enough.pop_back();
    }
    return needed;
  }

  const std::optional<Rejection>& last_error() const { return last_error_; }

  FeatureNames foreign_extensions() const {
    const auto mentions = [&](std::string_view words) {
      return last_error_ && last_error_->message.find(words) != std::string::npos;
    };
    if (!mentions("undeclared") && !mentions("unknown type") && !mentions("implicit declaration"))
      return {};
    const auto taken =
        frontend::preprocess(source_, test_.options, target_, frontend::Origin::foreign);
    FeatureNames names = taken ? enabled_extensions(taken->text) : FeatureNames();
    std::erase_if(names, [&](const std::string& name) {
      return target_.has(name) || !is_foreign_extension(name);
    });
    return names;
  }

 private:
  const lang::Target& target_;
  const Case& test_;
  const std::string source_;
  std::optional<Rejection> last_error_;
};

}  // namespace

std::vector<std::string> enabled_extensions(std::string_view source) {
  constexpr std::string_view opening = "EXTENSION";
  constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyz0123456789_";
  std::vector<std::string> extensions;
  const auto take = [&](std::string_view characters) {
    const std::string_view taken = source.substr(0, source.find_first_not_of(characters));
    source.remove_prefix(taken.size());
    return taken;
  };
  for (std::size_t at; (at = source.find(opening)) != source.npos;) {
    source.remove_prefix(at + opening.size());
    take(" \t");
    const std::string_view name = take(name_characters);
    take(" \t:");
    if (name.starts_with("cl") && source.starts_with("enable")) extensions.emplace_back(name);
  }
  return extensions;
}

lang::Target with_every_feature(lang::Target target, const Case& test) {
  const std::vector<FeatureNames> sets = feature_sets_for(test);
  if (test.rejection && !test.rejection->crashed_clang)
    for (const FeatureNames& features : sets)
      if (FeatureTrial(target, test).accepts(features)) return with_features(target, features);
  return with_features(std::move(target), sets.front());
}

Shortfall shortfall_of(const lang::Target& target, const Case& test) {
  FeatureTrial trial(target, test);
  if (trial.accepts({})) return {};
  for (const FeatureNames& features : feature_sets_for(test))
    if (trial.accepts(features)) return {.features = trial.needed_among(features)};
  return {.error = trial.last_error(), .foreign_extensions = trial.foreign_extensions()};
}

}  // namespace cldelta::cases

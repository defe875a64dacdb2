#include "case/bind_steps.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "case/argument_reader.h"
#include "case/printout_text.h"
#include "case/sequence.h"
#include "case/source.h"

namespace cldelta::cases {
namespace {

class StepsReader {
 public:
  StepsReader(const Header& header, Case& test)
      : header_(header),
        test_(test),
        reader_(header, test.program),
        buffers_(header.root.find("buffers")) {
    if (!buffers_) return;
    if (!buffers_->is_table()) header_.fail(*buffers_, "buffers must be a table");
    for (const Setting& buffer : buffers_->parts) {
      if (buffer.key.empty() || buffer.key == "null" || buffer.key == printout_key)
        header_.fail(buffer, fmt::format("a buffer cannot be named '{}'", buffer.key));
      buffer_names_.push_back(buffer.key);
    }
  }

  void read_step(const Setting& table, Step& step) {
    const auto parameters = lang::parameters_of(*kernel_of(test_, step));
    std::vector<std::string_view> names;
    for (const lang::NodePtr& parameter : parameters) names.push_back(lang::name_of(*parameter));
    const Setting* given = table.find("args");
    if (given) header_.allow_only(*given, names, "parameter");
    for (const lang::NodePtr& parameter : parameters) {
      const Setting* setting = given ? given->find(lang::name_of(*parameter)) : nullptr;
      if (!setting)
        header_.fail(table, fmt::format("the parameter {} of {} has no argument; give it in this "
                                        "step's args",
                                        lang::name_of(*parameter), step.kernel));
      step.arguments.push_back(argument(*setting, parameter->type));
    }
    if (has_overlapping_parts(step))
      header_.fail(table,
                   "this step has two sub-buffers that overlap in part; make them the same, "
                   "or keep them apart");
  }

  /// After the last step.
  void read_expect() {
    for (const std::string_view name : buffer_names_)
      if (!ids_.contains(name))
        header_.fail(*buffers_->find(name),
                     fmt::format("no step passes the buffer {}; pass it, or remove it", name));
    std::vector<std::string_view> keys = buffer_names_;
    keys.push_back(printout_key);
    if (const Setting* table = header_.root.find("expect"))
      header_.allow_only(*table, keys, "buffer");
    reader_.read_expect(buffers_, test_);
  }

 private:
  Argument argument(const Setting& setting, const lang::Type& type) {
    if (takes_a_buffer(type) && setting.is_word("null")) return launch::NullBuffer{};
    if (takes_a_buffer(type) || type.is_image()) return part(setting, type);
    const launch::Argument plain = reader_.argument(setting, type);
    if (const auto* value = std::get_if<launch::Value>(&plain)) return *value;
    if (const auto* local = std::get_if<launch::LocalBuffer>(&plain)) return *local;
    return std::get<launch::Sampler>(plain);
  }

  SharedBuffer part(const Setting& setting, const lang::Type& type) {
    const Setting* name = setting.is_table() ? setting.find("buffer") : &setting;
    if (!name || name->kind != Setting::Kind::string)
      header_.fail(setting, fmt::format("in a step, {0} takes the name of an entry of [buffers]: "
                                        "{0} = \"data\"",
                                        setting.key));
    SharedBuffer part{buffer_named(*name, type)};
    const NamedBuffer& buffer = test_.buffers[part.buffer];
    if (buffer.image() ? !type.is_image() || !is_of_kind(*buffer.image(), type.image_kind)
                       : type.is_image())
      header_.fail(setting, fmt::format("{} is another kind of memory than an earlier parameter "
                                        "that gets {}",
                                        setting.key, buffer.name));
    if (!setting.is_table()) return part;
    header_.allow_only(setting, {"buffer", "offset", "size"});
    if (const Setting* offset = setting.find("offset")) part.offset = header_.number(*offset);
    part.size = header_.number(header_.required(setting, "size", "a sub-buffer"), 1);
    const std::uint64_t size = buffer.bytes().size();
    if (buffer.image()) header_.fail(setting, "an image is passed whole, by its name");
    if (part.size > size || part.offset > size - part.size)
      header_.fail(setting,
                   fmt::format("{} needs an offset and a size that lie within the {} bytes of {}",
                               setting.key, size, buffer.name));
    return part;
  }

  /// The first parameter that gets a buffer gives it its type.
  BufferId buffer_named(const Setting& name, const lang::Type& type) {
    if (const auto known = ids_.find(name.text); known != ids_.end()) return known->second;
    header_.allow_only({.parts = {{.line = name.line, .key = name.text}}}, buffer_names_, "buffer");
    const Setting& entry = *buffers_->find(name.text);
    if (entry.is_word("null") || entry.find("alias"))
      header_.fail(entry,
                   fmt::format("{0} needs contents of its own: {0} = {{ count = 64 }}", entry.key));
    launch::Argument contents = reader_.argument(entry, type);
    NamedBuffer buffer{entry.key};
    if (auto* image = std::get_if<launch::Image>(&contents))
      buffer.contents = std::move(*image);
    else
      buffer.contents = std::get<launch::Buffer>(std::move(contents));
    return ids_[entry.key] = test_.buffers.add(std::move(buffer));
  }

  const Header& header_;
  Case& test_;
  ArgumentReader reader_;
  const Setting* buffers_;
  std::vector<std::string_view> buffer_names_;
  std::map<std::string_view, BufferId> ids_;
};

}  // namespace

Case with_arguments_of_steps(Case test, const Header& header) {
  const std::vector<Setting>& tables = header.root.find("step")->parts;
  StepsReader reader(header, test);
  for (std::size_t at = 0; at < tables.size(); ++at) reader.read_step(tables[at], test.steps[at]);
  // One step is read as a sequence too, and so needs another beside it.
  if (tables.size() == 1) test.steps.emplace_back();
  reader.read_expect();
  if (tables.size() > 1) return test;

  LoneStep lone = lone_step(test, 0);
  lone.test.expected_printout = std::move(test.expected_printout);
  lone.test.expected_sub_groups = test.expected_sub_groups;
  for (Expectation& expectation : test.expectations) {
    const auto whole =
        std::find(lone.parts.begin(), lone.parts.end(), SharedBuffer{expectation.buffer});
    const auto id = static_cast<BufferId>(whole - lone.parts.begin());
    if (whole == lone.parts.end() ||
        &parameter_of(lone.test, id) != &parameter_of(test, expectation.buffer))
      header.fail(*header.root.find("expect"),
                  fmt::format("one step alone can expect {} only if it passes all of it first",
                              test.buffers[expectation.buffer].name));
    lone.test.expectations.push_back({id, std::move(expectation.cells)});
  }
  return std::move(lone.test);
}

}  // namespace cldelta::cases

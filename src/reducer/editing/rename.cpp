#include "reducer/editing/rename.h"

#include <cctype>
#include <map>

#include "case/arguments.h"
#include "case/source.h"
#include "reducer/editing/syntax.h"

namespace cldelta::reducer {
namespace {

class Renamer {
 public:
  Renamer(const cases::Case& test, const reference::Run& run)
      : test_(test), syntax_(test.program), kernel_(cases::kernel_of(test)), run_(run) {}

  NodePtr rename(const Node& node) {
    if (node.is<lang::Record>()) used_.erase(field_letters);
    lang::Form form = node.form;
    if (lang::is_named(node) &&
        !(node.is<lang::Function>() && lang::body_of(node).is<lang::Empty>()))
      std::visit(
          [&](auto& named) {
            if constexpr (requires { named.name; })
              if (!named.name.empty()) named.name = name_for(node);
          },
          form);
    // A spelling that starts with a letter is a macro, which says more than its value.
    if (auto* literal = std::get_if<lang::Literal>(&form))
      if (!std::isalpha(static_cast<unsigned char>(literal->spelling[0])))
        literal->spelling.clear();
    if (auto* swizzle = std::get_if<lang::Swizzle>(&form); swizzle && swizzle->lanes.size() == 1)
      swizzle->spelling.clear();
    Nodes children;
    for (const NodePtr& child : node.children) children.push_back(rename(*child));
    return lang::make_node(node.id, std::move(form), node.type, std::move(children));
  }

 private:
  static constexpr std::string_view field_letters = "mnopqr";

  /// The next of some letters; when they run out, they come round again with a number.
  std::string letter(std::string_view letters) {
    const std::size_t count = used_[letters]++;
    const std::size_t lap = count / letters.size();
    return letters[count % letters.size()] + (lap ? std::to_string(lap + 1) : "");
  }

  std::string numbered(std::string_view stem) {
    const std::size_t count = ++used_[stem];
    return std::string(stem) + (count > 1 ? std::to_string(count) : "");
  }

  std::string parameter_name(const Node& parameter) {
    if (parameter.type.is_image())
      return numbered(parameter.type.image_access == lang::ImageAccess::read_only ? "in" : "out");
    if (parameter.type.is_sampler()) return numbered("sampler");
    if (!parameter.type.is_pointer()) return letter("abcde");
    if (syntax_.parent(parameter) != kernel_) return letter("pq");
    if (parameter.type.element->space == lang::AddressSpace::local) return numbered("shared");
    const std::size_t position = syntax_.position_of(parameter);
    const reference::Usage usage = position < test_.launch().arguments.size()
                                       ? reference::usage_at(test_, run_, position)
                                       : reference::Usage{};
    return numbered(usage.read && !usage.written ? "in" : "out");
  }

  std::string name_for(const Node& node) {
    using lang::Kind;
    switch (node.kind()) {
      case Kind::function: return &node == kernel_ ? "k" : letter("fgh");
      case Kind::parameter: return parameter_name(node);
      case Kind::variable:
        if (node.type.is_sampler()) return numbered("sampler");
        if (const Node* outer = syntax_.parent(node); outer && outer->is<lang::For>())
          return letter("ij");
        return letter(node.type.is_pointer() ? "pq" : "xyzuvw");
      case Kind::record: return numbered(node.as<lang::Record>().is_union ? "U" : "S");
      case Kind::field: return letter(field_letters);
      case Kind::typedef_: return numbered("T");
      case Kind::enum_: return numbered("E");
      case Kind::enumerator: return letter("ABCD");
      default: return numbered("label");
    }
  }

  const cases::Case& test_;
  const Syntax syntax_;
  const Node* kernel_;
  const reference::Run& run_;
  std::map<std::string_view, std::size_t> used_;
};

}  // namespace

cases::Case with_canonical_names(const cases::Case& test, const reference::Run& run) {
  Renamer renamer(test, run);
  lang::Program program = test.program;
  for (NodePtr& declaration : program.declarations) declaration = renamer.rename(*declaration);
  cases::Case renamed = cases::with_program(test, std::move(program));
  if (cases::kernel_of(test)) renamed.launch().kernel = "k";
  cases::name_buffers(renamed);
  return renamed;
}

}  // namespace cldelta::reducer

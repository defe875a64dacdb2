#include "reference/code/compiler.h"

#include <unordered_map>

#include "reference/code/calls.h"
#include "reference/code/initializers.h"
#include "reference/code/pragmas.h"
#include "reference/refusal.h"

namespace cldelta::reference {
namespace {

/// Owns the pieces that last for a whole program, and lays out its code: the launch of the kernel,
/// the functions that it reaches, and the initializers of static variables.
class Compiler {
 public:
  Compiler(const lang::Program& program, const lang::Layout& layout,
           const CompileSettings& settings)
      : program_(program),
        settings_(settings),
        index_(program),
        sizes_(program, layout),
        emitter_(settings.trace),
        functions_(program, emitter_) {}

  Code compile(const lang::Node& kernel) && {
    std::unordered_map<lang::NodeId, FloatRules> function_rules;
    FloatRules rules = settings_.rules;
    for (const lang::NodePtr& declaration : program_.declarations) {
      if (declaration->is<lang::Unsupported>() && declaration->type.is_void())
        refuse(*declaration, declaration->as<lang::Unsupported>().what);
      if (declaration->is<lang::Unsupported>() && !first_unsupported_)
        first_unsupported_ = declaration.get();
      if (declaration->is<lang::Pragma>()) rules = rules_after(*declaration, rules, settings_);
      if (declaration->is<lang::Function>()) function_rules[declaration->id] = rules;
    }

    compile_launch(kernel);
    // Compiling one function can add others.
    for (std::size_t done = 0; done < functions_.reached().size(); ++done) {
      const lang::Node& function = *functions_.reached()[done];
      refuse_unknown_types(function);
      const Analysis analysis = analyze(function);
      Context cx = begin(&function, analysis, function_rules.at(function.id));
      compile_function_body(cx);
    }
    compile_static_initializers(kernel);
    return std::move(emitter_).finish();
  }

 private:
  Context begin(const lang::Node* function, const Analysis& analysis, const FloatRules& rules) {
    emitter_.begin_frame();
    emitter_.set_rules(rules);
    // The launched kernel's pointers lead to separate buffers unless the case says otherwise.
    const bool is_launched = function && function == functions_.reached().front();
    return {.index = index_,
            .settings = settings_,
            .sizes = sizes_,
            .emitter = emitter_,
            .operators = operators_,
            .memory = memory_,
            .functions = functions_,
            .function = function,
            .analysis = analysis,
            .scopes = {index_, sizes_, emitter_, storage_, analysis,
                       !is_launched || settings_.arguments_overlap},
            .loops = {emitter_, operators_, functions_}};
  }

  bool is_unknown(const lang::Type& type) {
    if (type.element) return is_unknown(*type.element);
    if (!type.is_record()) return type.builtin_name == lang::BuiltinName::other_opaque;
    const lang::Nodes& fields = sizes_.layout().record(type).children;
    return searched_records_.insert(type.record).second &&
           std::any_of(fields.begin(), fields.end(),
                       [&](const lang::NodePtr& field) { return is_unknown(field->type); });
  }

  void refuse_unknown_types(const lang::Node& function) {
    if (!first_unsupported_) return;
    walk(function, [&](const lang::Node& node) {
      const auto* query = node.get_if<lang::TypeQuery>();
      if (is_unknown(query ? query->operand : node.type))
        refuse(node, first_unsupported_->as<lang::Unsupported>().what);
    });
  }

  void compile_launch(const lang::Node& kernel) {
    Context cx = begin(nullptr, file_scope_, settings_.rules);
    Code& code = emitter_.code();
    std::vector<Registers> arguments;
    for (const lang::NodePtr& parameter : parameters_of(kernel)) {
      const lang::Type& type = parameter->type;
      code.arguments.push_back(emitter_.fixed(type.lanes));
      arguments.push_back(run_of(code.arguments.back(), type.lanes));
      code.traits.cooperates |=
          type.is_pointer() && type.element->space == lang::AddressSpace::local;
    }
    compile_call(cx, kernel, arguments, kernel, false);
    emitter_.emit({.op = Op::halt}, kernel);
  }

  void compile_static_initializers(const lang::Node& kernel) {
    Context cx = begin(nullptr, file_scope_, settings_.rules);
    Code& code = emitter_.code();
    code.initializer_entry = emitter_.position();
    // An initializer can take the address of another static, which then joins the list.
    for (std::size_t done = 0; done < code.statics.size();) {
      const lang::Node& node = *code.statics[done++].declaration;
      if (node.type.space == lang::AddressSpace::local) continue;
      const Place object = cx.scopes.place_of(node);
      if (node.is<lang::StringLiteral>())
        compile_initializer(cx, object, node);
      else if (node.children.empty())
        memory_.clear(object, node);
      else
        compile_initializer(cx, object, node.child(0));
    }
    emitter_.emit({.op = Op::halt}, kernel);
  }

  const lang::Program& program_;
  const CompileSettings& settings_;
  const lang::NodeIndex index_;
  const Sizes sizes_;
  const Analysis file_scope_{};
  const lang::Node* first_unsupported_ = nullptr;  ///< Of the declarations.
  std::unordered_set<lang::NodeId> searched_records_;
  Emitter emitter_;
  Functions functions_;
  Operators operators_{emitter_, sizes_};
  LoadsAndStores memory_{emitter_, sizes_, operators_};
  Storage storage_{index_, sizes_, emitter_, functions_};
};

}  // namespace

Code compile(const lang::Program& program, const lang::Layout& layout, const lang::Node& kernel,
             const CompileSettings& settings) {
  return Compiler(program, layout, settings).compile(kernel);
}

}  // namespace cldelta::reference

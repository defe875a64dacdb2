#include <clang/AST/ExprCXX.h>

#include <utility>

#include "frontend/lowering.h"
#include "lang/builtins.h"
#include "lang/printer.h"

namespace cldelta::frontend {
namespace {

std::optional<lang::UnaryOp> unary_op(clang::UnaryOperatorKind op) {
  switch (op) {
    case clang::UO_Plus: return lang::UnaryOp::plus;
    case clang::UO_Minus: return lang::UnaryOp::negate;
    case clang::UO_Not: return lang::UnaryOp::bit_not;
    case clang::UO_LNot: return lang::UnaryOp::logical_not;
    case clang::UO_AddrOf: return lang::UnaryOp::address_of;
    case clang::UO_Deref: return lang::UnaryOp::dereference;
    case clang::UO_PreInc: return lang::UnaryOp::pre_increment;
    case clang::UO_PreDec: return lang::UnaryOp::pre_decrement;
    case clang::UO_PostInc: return lang::UnaryOp::post_increment;
    case clang::UO_PostDec: return lang::UnaryOp::post_decrement;
    default: return std::nullopt;
  }
}

lang::BinaryOp binary_op(clang::BinaryOperatorKind op) {
  const std::string_view text = clang::BinaryOperator::getOpcodeStr(op);
  unsigned index = 0;
  while (lang::spelling(static_cast<lang::BinaryOp>(index)) != text) ++index;
  return static_cast<lang::BinaryOp>(index);
}

lang::Type placed_like(lang::Type part, const lang::Type& whole) {
  part.space = whole.space;
  part.is_const = whole.is_const;
  part.is_volatile = whole.is_volatile;
  return part;
}

}  // namespace

lang::NodePtr Lowering::loaded(lang::NodePtr operand) {
  if (!lang::is_lvalue(*operand) || operand->type.is_array() || operand->type.is_void())
    return operand;
  return lang::make_node(lang::NodeId{++last_id_}, lang::Load{}, lang::unqualified(operand->type),
                         {operand}, operand->line);
}

lang::NodePtr Lowering::value(const clang::Expr& written) { return loaded(expression(written)); }

lang::NodePtr Lowering::expression(const clang::Expr& written) {
  const clang::Expr& source = *written.IgnoreParens();
  const Place place = source.getExprLoc();
  const Nesting nesting(*this, place);
  lang::Type result = type(source.getType(), place);
  if (source.isPRValue()) result = lang::unqualified(std::move(result));

  if (result.is_scalar() && place.isMacroID() && !llvm::isa<clang::ImplicitCastExpr>(source)) {
    const Place macro = places_.language_macro(source.getBeginLoc());
    if (macro.isValid() && macro == places_.language_macro(source.getEndLoc())) {
      std::string name = places_.spelling(macro);
      if (name == "NAN") return node(place, lang::Literal{0x7fc00000, name}, result);
      // The 0 of NULL is only a part of it.
      if (!name.starts_with("as_") && name != "NULL")
        return folded(source, result, std::move(name));
    }
  }
  lang::NodePtr lowered = operation(source, std::move(result));
  // To Clang `v.xx` is a value, since it cannot be assigned to.
  return source.isPRValue() ? loaded(std::move(lowered)) : lowered;
}

lang::NodePtr Lowering::folded(const clang::Expr& source, const lang::Type& result,
                               std::string spelling) {
  const Place place = source.getExprLoc();
  clang::Expr::EvalResult constant;
  if (!result.is_scalar() || !source.EvaluateAsRValue(constant, context_))
    return node(place, lang::Unsupported{"the constant " + places_.spelling(place)}, result);
  const std::uint64_t bits = constant.Val.isFloat()
                                 ? constant.Val.getFloat().bitcastToAPInt().getZExtValue()
                                 : constant.Val.getInt().extOrTrunc(64).getZExtValue();
  return node(place, lang::Literal{bits, std::move(spelling)}, result);
}

lang::NodePtr Lowering::reference(const clang::DeclRefExpr& source, lang::Type result) {
  const Place place = source.getExprLoc();
  const clang::ValueDecl& named = *source.getDecl();
  if (llvm::isa<clang::VarDecl>(named))
    return node(place, lang::VariableRef{id_of(named)}, std::move(result));
  const auto* constant = llvm::dyn_cast<clang::EnumConstantDecl>(&named);
  if (!constant) return node(place, lang::Unsupported{"a function used as a value"}, result);
  if (!places_.in_source(named.getLocation())) return folded(source, result, named.getName().str());
  return node(
      place,
      lang::EnumeratorRef{id_of(named), constant->getInitVal().extOrTrunc(64).getZExtValue()},
      std::move(result));
}

lang::NodePtr Lowering::cast(const clang::CastExpr& source, lang::Type result) {
  const Place place = source.getExprLoc();
  const clang::Expr& inner = *source.getSubExpr();
  const bool implicit = llvm::isa<clang::ImplicitCastExpr>(source);
  switch (source.getCastKind()) {
    case clang::CK_LValueToRValue: return value(inner);
    case clang::CK_ArrayToPointerDecay:
      return node(place, lang::Decay{}, std::move(result), {expression(inner)});
    // The Cast to a vector above it then sees the bool, whose `true` is -1 there.
    case clang::CK_BooleanToSignedIntegral: return value(inner);
    case clang::CK_IntToOCLSampler:
      // Clang puts a program-scope sampler's initializer in the place of its name.
      if (const auto named = samplers_.find(inner.IgnoreImpCasts()); named != samplers_.end())
        return loaded(node(place, lang::VariableRef{id_of(*named->second)},
                           type(named->second->getType(), place)));
      break;
    case clang::CK_ToUnion: return node(place, lang::Unsupported{"a cast to a union"}, result);
    case clang::CK_FloatingCast:
      // Where there are no double literals, Clang makes one and converts it.
      if (implicit && !dialect_.double_literals && llvm::isa<clang::FloatingLiteral>(inner) &&
          inner.getType()->isSpecificBuiltinType(clang::BuiltinType::Double))
        return folded(source, result, places_.spelling(place));
      break;
    default: break;
  }
  lang::NodePtr operand = value(inner);
  if (implicit && lang::same_type(operand->type, result)) return operand;
  return node(place, lang::Cast{implicit}, std::move(result), {std::move(operand)});
}

lang::NodePtr Lowering::call(const clang::CallExpr& source, lang::Type result) {
  const Place place = source.getExprLoc();
  const clang::FunctionDecl* callee = source.getDirectCallee();
  if (!callee) return node(place, lang::Unsupported{"a call of a block"}, result);
  lang::Nodes arguments;
  for (const clang::Expr* argument : source.arguments()) arguments.push_back(value(*argument));
  const clang::FunctionDecl& first = *callee->getFirstDecl();
  // Clang declares to_global and its kin anew at each call.
  const lang::Builtin* builtin = lang::find_builtin(callee->getName());
  const bool is_redeclared = builtin && builtin->family == lang::Family::address_space &&
                             arguments.size() == 1 && arguments[0]->type.is_pointer();
  if (!callee->isDefined() &&
      (first.isImplicit() || is_redeclared || !places_.in_source(first.getLocation())))
    return node(place, lang::BuiltinCall{callee->getName().str()}, result, std::move(arguments));
  return node(place, lang::Call{id_of(*callee)}, result, std::move(arguments));
}

lang::NodePtr Lowering::selected_object(const clang::Expr& base, bool through_pointer) {
  if (!through_pointer) return expression(base);
  lang::NodePtr pointer = value(base);
  return node(base.getExprLoc(), lang::Unary{lang::UnaryOp::dereference}, *pointer->type.element,
              {pointer});
}

lang::NodePtr Lowering::initializer(const clang::Expr& written) {
  const auto* string = llvm::dyn_cast<clang::StringLiteral>(written.IgnoreParens());
  if (!string || string->getCharByteWidth() != 1) return value(written);
  const Place place = written.getExprLoc();
  const lang::Type array = lang::unqualified(type(string->getType(), place));
  lang::Nodes characters;
  for (const char character : string->getBytes().take_front(array.length)) {
    const auto code = static_cast<unsigned char>(character);
    const bool is_plain = code >= ' ' && code <= '~' && code != '\'' && code != '\\';
    lang::NodePtr literal =
        node(place, lang::Literal{code, is_plain ? std::string{'\'', character, '\''} : ""},
             lang::numeric_type(lang::Scalar::i32));
    characters.push_back(node(place, lang::Cast{true}, *array.element, {std::move(literal)}));
  }
  return node(place, lang::InitList{}, array, std::move(characters));
}

lang::NodePtr Lowering::initializer_list(const clang::InitListExpr& source, lang::Type result) {
  const Place place = source.getExprLoc();
  if (source.isStringLiteralInit()) return initializer(*source.getInit(0));
  lang::Nodes parts;
  for (const clang::Expr* part : source.inits())
    parts.push_back(initializer(part ? *part : *source.getArrayFiller()));
  if (!result.is_aggregate()) {
    if (parts.empty()) return node(place, lang::ZeroInit{}, std::move(result));
    if (parts.size() == 1) return parts.front();
    return node(place, lang::VectorLiteral{}, std::move(result), std::move(parts));
  }
  while (!parts.empty() && parts.back()->is<lang::ZeroInit>()) parts.pop_back();
  lang::InitList form;
  if (const clang::FieldDecl* field = source.getInitializedFieldInUnion())
    form.union_field = id_of(*field);
  if (const clang::InitListExpr* syntax = source.getSyntacticForm())
    form.designated = llvm::any_of(syntax->inits(), [](const clang::Expr* part) {
      return llvm::isa<clang::DesignatedInitExpr>(part);
    });
  return node(place, form, std::move(result), std::move(parts));
}

lang::NodePtr Lowering::operation(const clang::Expr& source, lang::Type result) {
  const Place place = source.getExprLoc();
  const auto make = [&](lang::Form form, lang::Nodes children = {}) {
    return node(place, std::move(form), std::move(result), std::move(children));
  };
  switch (source.getStmtClass()) {
    case clang::Stmt::IntegerLiteralClass:
    case clang::Stmt::FloatingLiteralClass:
    case clang::Stmt::CharacterLiteralClass:
    case clang::Stmt::CXXBoolLiteralExprClass:
      return folded(source, result, places_.spelling(place));
    case clang::Stmt::OffsetOfExprClass: return folded(source, result, "");
    case clang::Stmt::StringLiteralClass: {
      const auto& string = llvm::cast<clang::StringLiteral>(source);
      if (string.getCharByteWidth() != 1) return make(lang::Unsupported{"a wide string"});
      return make(lang::StringLiteral{string.getBytes().str()});
    }
    case clang::Stmt::PredefinedExprClass:
      return expression(*llvm::cast<clang::PredefinedExpr>(source).getFunctionName());
    case clang::Stmt::ConstantExprClass:
    case clang::Stmt::ExprWithCleanupsClass:
      return expression(*llvm::cast<clang::FullExpr>(source).getSubExpr());
    case clang::Stmt::MaterializeTemporaryExprClass:
      return expression(*llvm::cast<clang::MaterializeTemporaryExpr>(source).getSubExpr());
    case clang::Stmt::DeclRefExprClass:
      return reference(llvm::cast<clang::DeclRefExpr>(source), std::move(result));
    case clang::Stmt::ImplicitCastExprClass:
    case clang::Stmt::CStyleCastExprClass:
      return cast(llvm::cast<clang::CastExpr>(source), std::move(result));
    case clang::Stmt::UnaryOperatorClass: {
      const auto& unary = llvm::cast<clang::UnaryOperator>(source);
      const auto op = unary_op(unary.getOpcode());
      if (!op) return make(lang::Unsupported{"a complex number"});
      const bool takes_object = op == lang::UnaryOp::address_of || lang::is_increment(*op);
      const clang::Expr& operand = *unary.getSubExpr();
      return make(lang::Unary{*op}, {takes_object ? expression(operand) : value(operand)});
    }
    case clang::Stmt::BinaryOperatorClass:
    case clang::Stmt::CompoundAssignOperatorClass: {
      const auto& binary = llvm::cast<clang::BinaryOperator>(source);
      if (!binary.isAssignmentOp())
        return make(lang::Binary{binary_op(binary.getOpcode())},
                    {value(*binary.getLHS()), value(*binary.getRHS())});
      lang::Assign form;
      if (binary.isCompoundAssignmentOp())
        form.op = binary_op(clang::BinaryOperator::getOpForCompoundAssignment(binary.getOpcode()));
      return make(form, {expression(*binary.getLHS()), value(*binary.getRHS())});
    }
    case clang::Stmt::ConditionalOperatorClass: {
      const auto& choice = llvm::cast<clang::ConditionalOperator>(source);
      return make(lang::Conditional{}, {value(*choice.getCond()), value(*choice.getTrueExpr()),
                                        value(*choice.getFalseExpr())});
    }
    case clang::Stmt::ArraySubscriptExprClass: {
      const auto& subscript = llvm::cast<clang::ArraySubscriptExpr>(source);
      lang::NodePtr base = expression(*subscript.getBase());
      if (base->type.is_vector()) result = placed_like(std::move(result), base->type);
      return make(lang::Index{}, {std::move(base), value(*subscript.getIdx())});
    }
    case clang::Stmt::MemberExprClass: {
      const auto& member = llvm::cast<clang::MemberExpr>(source);
      return make(lang::Member{id_of(*member.getMemberDecl())},
                  {selected_object(*member.getBase(), member.isArrow())});
    }
    case clang::Stmt::ExtVectorElementExprClass: {
      const auto& swizzle = llvm::cast<clang::ExtVectorElementExpr>(source);
      llvm::SmallVector<std::uint32_t, 16> lanes;
      swizzle.getEncodedElementAccess(lanes);
      lang::NodePtr vector = selected_object(*swizzle.getBase(), swizzle.isArrow());
      result = placed_like(std::move(result), vector->type);
      return make(
          lang::Swizzle{{lanes.begin(), lanes.end()}, swizzle.getAccessor().getName().str()},
          {std::move(vector)});
    }
    case clang::Stmt::InitListExprClass:
      return initializer_list(llvm::cast<clang::InitListExpr>(source), std::move(result));
    case clang::Stmt::ImplicitValueInitExprClass: return make(lang::ZeroInit{});
    case clang::Stmt::CompoundLiteralExprClass: {
      // Clang has `(int4)(a, b, c, d)` as a compound literal too.
      const clang::Expr& contents =
          *llvm::cast<clang::CompoundLiteralExpr>(source).getInitializer();
      if (result.is_vector() && places_.spelling(contents.getBeginLoc()) == "(")
        return initializer(contents);
      return make(lang::CompoundLiteral{}, {initializer(contents)});
    }
    case clang::Stmt::CallExprClass:
      return call(llvm::cast<clang::CallExpr>(source), std::move(result));
    case clang::Stmt::AsTypeExprClass: {
      if (!result.is_numeric()) return make(lang::Unsupported{"__builtin_astype"});
      const lang::Type plain = lang::numeric_type(result.scalar, result.lanes);
      return make(lang::BuiltinCall{"as_" + lang::print({}, plain)},
                  {value(*llvm::cast<clang::AsTypeExpr>(source).getSrcExpr())});
    }
    case clang::Stmt::UnaryExprOrTypeTraitExprClass: {
      const auto& query = llvm::cast<clang::UnaryExprOrTypeTraitExpr>(source);
      using What = lang::TypeQuery::What;
      const What what = query.getKind() == clang::UETT_SizeOf    ? What::size
                        : query.getKind() == clang::UETT_VecStep ? What::vec_step
                                                                 : What::alignment;
      // An object's alignment may come from its declaration, which a type does not hold.
      if (what == What::alignment && !query.isArgumentType()) return folded(source, result, "");
      return make(lang::TypeQuery{what, lang::unqualified(type(query.getTypeOfArgument(), place))});
    }
    case clang::Stmt::StmtExprClass:
      return make(lang::StatementExpression{},
                  {block(*llvm::cast<clang::StmtExpr>(source).getSubStmt())});
    case clang::Stmt::BinaryConditionalOperatorClass:
      return make(lang::Unsupported{"?: without its middle operand"});
    default: return make(lang::Unsupported{std::string("Clang's ") + source.getStmtClassName()});
  }
}

}  // namespace cldelta::frontend

#include <utility>

#include "frontend/lowering.h"

namespace cldelta::frontend {

lang::NodePtr Lowering::block(const clang::Stmt& body) {
  const Nesting nesting(*this, body.getBeginLoc());
  return statements_of(body);
}

lang::NodePtr Lowering::statements_of(const clang::Stmt& body) {
  lang::Nodes statements;
  if (const auto* compound = llvm::dyn_cast<clang::CompoundStmt>(&body)) {
    if (!compound->body_empty())
      statements = take_pragmas(compound->body_front()->getBeginLoc(), compound->getLBracLoc());
    for (const clang::Stmt* statement : compound->body()) append(*statement, statements);
  } else {
    append(body, statements);
  }
  return node(body.getBeginLoc(), lang::Block{}, {}, std::move(statements));
}

lang::Attributes Lowering::loop_hints(const clang::AttributedStmt& statement) {
  lang::Attribute hint{.name = "opencl_unroll_hint"};
  for (const clang::Attr* attribute : statement.getAttrs()) {
    if (const auto* standard = llvm::dyn_cast<clang::OpenCLUnrollHintAttr>(attribute)) {
      if (standard->getUnrollHint()) hint.arguments = {standard->getUnrollHint()};
      return {hint};
    }
    const auto* pragma = llvm::dyn_cast<clang::LoopHintAttr>(attribute);
    if (!pragma) continue;
    if (pragma->getOption() == clang::LoopHintAttr::UnrollCount)
      hint.arguments = {pragma->getValue()->EvaluateKnownConstInt(context_).getLimitedValue()};
    else if (pragma->getOption() != clang::LoopHintAttr::Unroll)
      continue;
    else if (pragma->getState() == clang::LoopHintAttr::Disable)
      hint.arguments = {1};
    return {hint};
  }
  return {};
}

lang::NodePtr Lowering::loop(const clang::Stmt& statement, lang::Attributes hints) {
  const Place place = statement.getBeginLoc();
  if (const auto* loop = llvm::dyn_cast<clang::WhileStmt>(&statement))
    return node(place, lang::While{hints}, {}, {value(*loop->getCond()), block(*loop->getBody())});
  if (const auto* loop = llvm::dyn_cast<clang::DoStmt>(&statement))
    return node(place, lang::DoWhile{hints}, {},
                {block(*loop->getBody()), value(*loop->getCond())});

  const auto& loop = llvm::cast<clang::ForStmt>(statement);
  const auto part = [&](const clang::Expr* written) {
    return written ? value(*written) : node(place, lang::Empty{});
  };
  lang::Nodes start;
  if (loop.getInit()) append(*loop.getInit(), start);
  lang::NodePtr lowered = node(place, lang::For{hints}, {},
                               {start.size() == 1 ? start.front() : part(nullptr),
                                part(loop.getCond()), part(loop.getInc()), block(*loop.getBody())});
  if (start.size() <= 1) return lowered;
  // A For holds one Variable; several stand in a block around it.
  start.push_back(std::move(lowered));
  return node(place, lang::Block{}, {}, std::move(start));
}

void Lowering::append(const clang::Stmt& statement, lang::Nodes& statements) {
  const Place place = statement.getBeginLoc();
  const auto add = [&](lang::Form form, lang::Nodes children = {}) {
    statements.push_back(node(place, std::move(form), {}, std::move(children)));
  };
  if (const auto* written = llvm::dyn_cast<clang::Expr>(&statement))
    return statements.push_back(value(*written));

  switch (statement.getStmtClass()) {
    case clang::Stmt::NullStmtClass: return;
    case clang::Stmt::CompoundStmtClass: return statements.push_back(block(statement));
    case clang::Stmt::DeclStmtClass:
      for (const clang::Decl* declaration : llvm::cast<clang::DeclStmt>(statement).decls()) {
        const auto* object = llvm::dyn_cast<clang::VarDecl>(declaration);
        if (object && object->hasExternalStorage())
          add(lang::Unsupported{"an extern variable in a function"});
        else if (object)
          statements.push_back(variable(*object));
      }
      return;
    case clang::Stmt::IfStmtClass: {
      const Nesting nesting(*this, place);
      const auto& branch = llvm::cast<clang::IfStmt>(statement);
      lang::Nodes children{value(*branch.getCond()), block(*branch.getThen())};
      // Each arm of an `else if` chain is one level, as its reader sees no block around it.
      if (const clang::Stmt* otherwise = branch.getElse())
        children.push_back(llvm::isa<clang::IfStmt>(otherwise) ? statements_of(*otherwise)
                                                               : block(*otherwise));
      return add(lang::If{}, std::move(children));
    }
    case clang::Stmt::ForStmtClass:
    case clang::Stmt::WhileStmtClass:
    case clang::Stmt::DoStmtClass: return statements.push_back(loop(statement, {}));
    case clang::Stmt::AttributedStmtClass: {
      const auto& attributed = llvm::cast<clang::AttributedStmt>(statement);
      const clang::Stmt& inner = *attributed.getSubStmt();
      for (const clang::Attr* attribute : attributed.getAttrs())
        if (!llvm::isa<clang::LoopHintAttr, clang::OpenCLUnrollHintAttr, clang::FallThroughAttr>(
                attribute))
          note_dropped(place, std::string("the attribute ") + attribute->getSpelling());
      if (!llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(inner))
        return append(inner, statements);
      return statements.push_back(loop(inner, loop_hints(attributed)));
    }
    case clang::Stmt::SwitchStmtClass: {
      const auto& selection = llvm::cast<clang::SwitchStmt>(statement);
      lang::NodePtr selector = value(*selection.getCond());
      const lang::Scalar outer = std::exchange(switched_on_, selector->type.scalar);
      add(lang::Switch{}, {std::move(selector), block(*selection.getBody())});
      switched_on_ = outer;
      return;
    }
    case clang::Stmt::CaseStmtClass: {
      const auto& label = llvm::cast<clang::CaseStmt>(statement);
      if (label.caseStmtIsGNURange()) add(lang::Unsupported{"a case range"});
      const llvm::APSInt constant = label.getLHS()->EvaluateKnownConstInt(context_);
      add(lang::CaseLabel{lang::canonical(switched_on_, constant.extOrTrunc(64).getZExtValue())});
      return append(*label.getSubStmt(), statements);
    }
    case clang::Stmt::DefaultStmtClass:
      add(lang::CaseLabel{});
      return append(*llvm::cast<clang::DefaultStmt>(statement).getSubStmt(), statements);
    case clang::Stmt::LabelStmtClass: {
      const auto& label = llvm::cast<clang::LabelStmt>(statement);
      statements.push_back(named_node(*label.getDecl(), lang::Label{label.getName()}));
      return append(*label.getSubStmt(), statements);
    }
    case clang::Stmt::GotoStmtClass:
      return add(lang::Goto{id_of(*llvm::cast<clang::GotoStmt>(statement).getLabel())});
    case clang::Stmt::BreakStmtClass: return add(lang::Break{});
    case clang::Stmt::ContinueStmtClass: return add(lang::Continue{});
    case clang::Stmt::ReturnStmtClass: {
      const clang::Expr* result = llvm::cast<clang::ReturnStmt>(statement).getRetValue();
      return add(lang::Return{}, result ? lang::Nodes{value(*result)} : lang::Nodes{});
    }
    case clang::Stmt::GCCAsmStmtClass: return add(lang::Unsupported{"inline assembly"});
    default: return add(lang::Unsupported{std::string("Clang's ") + statement.getStmtClassName()});
  }
}

}  // namespace cldelta::frontend

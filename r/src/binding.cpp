// R has checked the types of all that it passes, and has put its text into UTF-8.
#include <nlohmann/json.hpp>

#include "tiecast/base/text.hpp"
#include "tiecast/commands/background_run.hpp"
#include "tiecast/formats/memory.hpp"

#define R_NO_REMAP
#include <R_ext/Rdynload.h>
#include <Rinternals.h>

namespace tiecast::r {
namespace {

std::string spell(const InterfaceName& named) {
  if (named.kind == InterfaceName::Kind::command) return fmt::format("tc_{}()", named.name);
  std::string keyword = named.name;
  std::ranges::replace(keyword, '-', '_');
  if (named.value.empty()) return fmt::format("`{}`", keyword);
  return keyword + " = " + (parse_number(named.value) ? named.value : json_text(named.value));
}

std::string_view text_at(SEXP texts, R_xlen_t i) {
  return STRING_ELT(texts, i) == NA_STRING ? "" : CHAR(STRING_ELT(texts, i));
}

void for_each_named(SEXP list, FunctionRef<void(const std::string&, SEXP)> visit) {
  for (R_xlen_t i = 0; i < Rf_xlength(list); ++i)
    visit(std::string(text_at(Rf_getAttrib(list, R_NamesSymbol), i)), VECTOR_ELT(list, i));
}

/// From numbers, or from texts. Those of a column of lists have the attribute "starts".
ColumnChunk chunk_of(SEXP values) {
  const R_xlen_t size = Rf_xlength(values);
  if (Rf_isReal(values)) return {SharedArray(std::vector(REAL(values), REAL(values) + size))};
  Strings::Builder texts;
  for (R_xlen_t i = 0; i < size; ++i) texts.add(text_at(values, i));
  ColumnChunk chunk{std::move(texts).build()};
  if (SEXP starts = Rf_getAttrib(values, Rf_install("starts")); starts != R_NilValue) {
    chunk.starts = std::vector<std::uint64_t>(REAL(starts), REAL(starts) + Rf_xlength(starts));
    chunk.is_list = std::vector<std::uint8_t>(chunk.rows(), 1);
  }
  return chunk;
}

SEXP column_of(const Table& table, std::size_t c) {
  const Column::Type type = table.columns[c].type;
  bool textual = type == Column::text || type == Column::author;
  bool whole = type == Column::count;
  for (const auto& row : table.rows) {
    textual = textual || std::holds_alternative<std::string>(row[c]);
    if (const auto* count = std::get_if<std::int64_t>(&row[c])) whole &= std::abs(*count) < INT_MAX;
  }
  SEXP column = PROTECT(Rf_allocVector(textual ? STRSXP : REALSXP, std::ssize(table.rows)));
  for (R_xlen_t i = 0; i < std::ssize(table.rows); ++i) {
    const Cell& cell = table.rows[i][c];
    const auto* text = std::get_if<std::string>(&cell);
    const auto* count = std::get_if<std::int64_t>(&cell);
    const auto* real = std::get_if<double>(&cell);
    const double number = count ? static_cast<double>(*count) : real ? *real : NA_REAL;
    if (!textual) REAL(column)[i] = number;
    if (!textual) continue;
    const std::string shown = text ? *text : fmt::format("{}", number);
    SET_STRING_ELT(column, i, cell.index() == 0 ? NA_STRING : Rf_mkCharCE(shown.c_str(), CE_UTF8));
  }
  if (whole && !textual) column = Rf_coerceVector(column, INTSXP);
  UNPROTECT(1);
  return column;
}

/// `entry` gives the name and the value at each position.
SEXP named_list(std::size_t size, FunctionRef<std::pair<std::string, SEXP>(std::size_t)> entry) {
  SEXP list = PROTECT(Rf_allocVector(VECSXP, size));
  SEXP names = PROTECT(Rf_allocVector(STRSXP, size));
  for (std::size_t i = 0; i < size; ++i) {
    const auto [name, value] = entry(i);
    SET_VECTOR_ELT(list, i, value);
    SET_STRING_ELT(names, i, Rf_mkCharCE(name.c_str(), CE_UTF8));
  }
  Rf_setAttrib(list, R_NamesSymbol, names);
  UNPROTECT(2);
  return list;
}

SEXP as_json(const Json& value) {
  return Rf_ScalarString(Rf_mkCharCE(json_text(value).c_str(), CE_UTF8));
}

SEXP declarations() {
  return as_json(command_declarations(spell));
}

SEXP start(SEXP name, SEXP given, SEXP tables, SEXP node_tables) {
  Arguments arguments;
  for_each_named(given, [&](const std::string& key, SEXP texts) {
    for (R_xlen_t i = 0; i < Rf_xlength(texts); ++i) arguments[key].emplace_back(text_at(texts, i));
  });
  const auto memory = std::make_shared<MemoryFiles>(MemoryFiles{.first_row = 1});
  const auto copy = [](SEXP from, std::map<std::string, MemoryTable>& into) {
    for_each_named(from, [&](const std::string& key, SEXP columns) {
      MemoryTable& table = into[key];
      for_each_named(columns,
                     [&](auto& title, SEXP x) { table.push_back({title, {chunk_of(x)}}); });
    });
  };
  copy(tables, memory->tables);
  copy(node_tables, memory->node_tables);
  auto* run = new BackgroundRun(std::string(text_at(name, 0)), arguments, {memory}, spell);
  SEXP handle = PROTECT(R_MakeExternalPtr(run, R_NilValue, R_NilValue));
  R_RegisterCFinalizer(handle,
                       [](SEXP x) { delete static_cast<BackgroundRun*>(R_ExternalPtrAddr(x)); });
  UNPROTECT(1);
  return handle;
}

/// `step` is "poll", "tables", "draw" or "cancel".
SEXP attend(SEXP handle, SEXP step) {
  auto* run = static_cast<BackgroundRun*>(R_ExternalPtrAddr(handle));
  if (run == nullptr) throw std::runtime_error("A saved result has no figures. Repeat the call.");
  if (text_at(step, 0) == "poll") return as_json(run->poll(std::chrono::milliseconds(100)));
  text_at(step, 0) == "draw" ? run->draw() : run->cancel();
  if (text_at(step, 0) != "tables") return R_NilValue;
  const auto tables = run->take_tables();
  return named_list(tables.size(), [&](std::size_t t) {
    const Table& table = tables[t].second;
    const auto column = [&](auto c) {
      return std::pair(table.columns[c].name, column_of(table, c));
    };
    return std::pair(tables[t].first, named_list(table.columns.size(), column));
  });
}

/// An R error jumps over destructors, so it is raised only once the exception has ended.
template <auto function, class... Values>
SEXP guarded(Values... values) {
  char cause[256] = {};
  try {
    return function(values...);
  } catch (const std::exception& error) {
    std::string_view(error.what()).copy(cause, sizeof cause - 1);
  }
  Rf_error("%s", cause);
}

}  // namespace

extern "C" [[gnu::visibility("default")]] void R_init_tiecast(DllInfo* library) {
  const auto any = [](auto* routine) { return DL_FUNC(reinterpret_cast<void (*)()>(routine)); };
  const R_CallMethodDef routines[] = {{"declarations", any(&guarded<declarations>), 0},
                                      {"start", any(&guarded<start, SEXP, SEXP, SEXP, SEXP>), 4},
                                      {"attend", any(&guarded<attend, SEXP, SEXP>), 2},
                                      {}};
  R_registerRoutines(library, nullptr, routines, nullptr, nullptr);
  R_useDynamicSymbols(library, FALSE);
}

}  // namespace tiecast::r

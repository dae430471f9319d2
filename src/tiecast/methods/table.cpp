#include "tiecast/methods/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/methods/families.hpp"

namespace tiecast {
namespace {

std::vector<std::string_view> split_outside_parentheses(std::string_view text) {
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '(') ++depth;
    if (text[i] == ')') --depth;
    if (text[i] == ',' && depth == 0) {
      parts.push_back(text.substr(start, i - start));
      start = i + 1;
    }
  }
  parts.push_back(text.substr(start));
  return parts;
}

}  // namespace

const std::vector<MethodEntry>& method_table() {
  static const std::vector<MethodEntry> table = [] {
    std::vector<MethodEntry> rows;
    for (const auto family :
         {auto_methods, neighbor_methods, degree_product_methods, distance_methods, katz_methods,
          rooted_pagerank_methods, simrank_methods, neighbor_centrality_methods, community_methods,
          recurrence_methods, random_methods, gcn_methods, deepwalk_methods, ergm_methods,
          latent_space_methods}) {
      for (MethodEntry& row : family()) rows.push_back(std::move(row));
    }
    return rows;
  }();
  return table;
}

const MethodEntry& find_method(std::string_view name) {
  std::vector<std::string_view> names;
  for (const MethodEntry& entry : method_table()) {
    if (entry.name == name) return entry;
    names.emplace_back(entry.name);
  }
  throw UsageError(message("there is no method \"{}\".{} {} lists them all.", name,
                           did_you_mean(name, names), command("methods")));
}

MethodSpec MethodSpec::parse(std::string_view text) {
  const std::size_t colon = text.find(':');
  MethodSpec spec{ascii_lower(trim(text.substr(0, colon))), {}};
  if (colon == std::string_view::npos) return spec;
  for (const std::string_view part : split_outside_parentheses(text.substr(colon + 1))) {
    const std::size_t equals = part.find('=');
    if (equals == std::string_view::npos) {
      throw UsageError(fmt::format(
          "\"{}\" in \"{}\" is not key=value. Write a method as name:key=value,key=value.", part,
          text));
    }
    spec.options.emplace_back(ascii_lower(trim(part.substr(0, equals))),
                              trim(part.substr(equals + 1)));
  }
  return spec;
}

std::string MethodSpec::text() const {
  std::string joined = name;
  for (const auto& [key, value] : options) {
    joined += fmt::format("{}{}={}", joined == name ? ':' : ',', key, value);
  }
  return joined;
}

MethodOptions MethodSpec::checked_options() const {
  Arguments given;
  for (const auto& [key, value] : options) {
    if (!given.emplace(key, std::vector{value}).second) {
      throw UsageError(fmt::format("{}: {} is given twice.", name, key));
    }
  }
  return {name, find_method(name).options, std::move(given)};
}

std::string with_defaults(std::string_view spec) {
  const MethodSpec given = MethodSpec::parse(spec);
  const MethodOptions values = given.checked_options();
  MethodSpec full{given.name, {}};
  for (const OptionSpec& option : find_method(given.name).options) {
    full.options.emplace_back(option.name, values.text(option.name));
  }
  return full.text();
}

std::unique_ptr<Method> make_method(std::string_view spec, Links links) {
  const MethodSpec parsed = MethodSpec::parse(spec);
  std::unique_ptr<Method> method = find_method(parsed.name).make(parsed.checked_options());
  if (links == Links::fresh && method->repeats_only()) {
    throw UsageError(
        message("{} scores only links that exist already, so it has no new ones. Use {}.", spec,
                option("links", "repeat")));
  }
  return method;
}

std::string best_simple_method(const Dataset& data) {
  if (data.dated()) return "rooted-pagerank:view=fractional,decay=0.8";
  if (data.corpus) return "rooted-pagerank:view=fractional";
  return data.graph.weighted() ? "rooted-pagerank:view=weighted" : "rooted-pagerank";
}

}  // namespace tiecast

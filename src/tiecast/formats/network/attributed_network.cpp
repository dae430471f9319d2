#include "tiecast/formats/network/attributed_network.hpp"

#include <fmt/core.h>

#include "tiecast/base/scan.hpp"
#include "tiecast/table/columns.hpp"

namespace tiecast {

void AttributedNetwork::LinkValues::set(Role role, std::string_view text) {
  text = attribute_value(text);
  if (role == Role::other || text.empty()) return;
  (role == Role::weight ? weight : role == Role::value ? value : year) = text;
}

AttributedNetwork::AttributedNetwork(const Origin& source, ParsedRecords& parsed)
    : builder(source, parsed), source_(source), parsed_(parsed) {
  const ColumnNames& names = parsed.options.columns;
  weight_key_ = names.weight.empty() ? "weight" : column_key(names.weight);
  year_key_ = names.year.empty() ? "year" : column_key(names.year);
}

AttributedNetwork::Role AttributedNetwork::link_attribute(std::string_view title) {
  const std::string key = column_key(title);
  has_weight_ |= key == weight_key_;
  has_year_ |= key == year_key_;
  if (key == weight_key_) return Role::weight;
  if (key == year_key_) return Role::year;
  return key == "value" && parsed_.options.columns.weight.empty() ? Role::value : Role::other;
}

void AttributedNetwork::link(NodeId u, NodeId v, const LinkValues& values) {
  const std::uint64_t line = builder.line > 0 ? builder.line : source_.position();
  // Numbered periods serve as years.
  const auto period = values.year.empty() ? std::nullopt : parse_number(values.year);
  const std::int16_t year =
      period && *period >= 1 && *period < 1000
          ? parsed_.years.take(static_cast<std::int16_t>(*period), source_, line)
          : parsed_.years.read(values.year, source_, line);
  builder.link(u, v, builder.weight(values.weight.empty() ? values.value : values.weight), year);
}

std::uint32_t AttributedNetwork::node_attribute(std::string_view title) {
  const std::uint32_t attribute = attributes_.column(title);
  if (title == "bipartite") bipartite_.attribute = attribute;
  if (title == "type") type_.attribute = attribute;
  if (parsed_.options.two_mode && column_key(title) == year_key_) year_.attribute = attribute;
  return attribute;
}

void AttributedNetwork::set_default(std::uint32_t attribute, std::string_view value) {
  attributes_.set_default(attribute, value);
  for (NodeValues* known : {&bipartite_, &type_, &year_}) {
    if (known->attribute == attribute) known->fallback = attribute_value(value);
  }
}

void AttributedNetwork::set(NodeId node, std::uint32_t attribute, std::string_view value) {
  attributes_.set(node, attribute, value);
  for (NodeValues* known : {&bipartite_, &type_, &year_}) {
    if (known->attribute != attribute) continue;
    if (node >= known->values.size()) known->values.resize(node + 1);
    known->values[node] = attribute_value(value);
  }
}

std::optional<std::vector<bool>> AttributedNetwork::papers() const {
  const NodeValues& modes = bipartite_.attribute ? bipartite_ : type_;
  std::vector<bool> is_paper(builder.node_count());
  for (NodeId u = 0; u < is_paper.size(); ++u) {
    const std::string mode = ascii_lower(modes.of(u));
    is_paper[u] = is_one_of(mode, "1 1.0 true paper");
    if (!is_paper[u] && !is_one_of(mode, "0 0.0 false author")) return std::nullopt;
  }
  return is_paper;
}

void AttributedNetwork::finish_two_mode() {
  const auto is_paper = papers();
  if (!is_paper) {
    source_.fail_at(1, message("{} needs the node attribute \"bipartite\" or \"type\", which is 0 "
                               "for authors and 1 for papers.",
                               option("two-mode")));
  }
  if (!builder.joins_modes(*is_paper))
    source_.fail_at(1, "a link joins two authors or two papers, so the network is not two-mode.");
  const Interner names = builder.finish_two_mode(
      *is_paper, [&](NodeId paper) { return parsed_.years.read(year_.of(paper), source_, 1); });
  if (attributes_.finish(names, source_, parsed_.context))
    parsed_.attributes.push_back(std::move(attributes_));
}

void AttributedNetwork::finish() {
  const ColumnNames& names = parsed_.options.columns;
  const bool lacks_year =
      !has_year_ && !year_.attribute && !names.year.empty() && names.year != kNoYearColumn;
  if ((!has_weight_ && !takes_weight()) || lacks_year) {
    source_.fail_at(1, fmt::format("the links have no attribute {}.",
                                   excerpt(lacks_year ? names.year : names.weight)));
  }
  builder.require_declared();
  if (parsed_.options.two_mode) return finish_two_mode();
  if (const auto is_paper = papers();
      is_paper && builder.joins_modes(*is_paper) && std::ranges::count(*is_paper, true) > 0) {
    parsed_.context.note(message("{} seems to join authors to papers. If it does, give {}.",
                                 source_.name(), option("two-mode")));
  }
  builder.finish();
  parsed_.add_attributes(std::move(attributes_), source_);
}

}  // namespace tiecast

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "tiecast/base/text.hpp"
#include "tiecast/report/markup.hpp"
#include "tiecast/report/report.hpp"

namespace tiecast::report {

// Joined from the files of assets/ by cmake/embed.cmake.
namespace assets {
extern const char* const page_style;
extern const char* const page_style_sha256;
extern const char* const page_script;
extern const char* const page_script_sha256;
}  // namespace assets

namespace {

constexpr std::size_t kMostTableRows = 1000;

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escaped(text));
}

/// A content security policy takes a digest in base64.
std::string policy_source(std::string_view hex_digest) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  // Three hexadecimal digits make two of these, and the last of the 64 makes one.
  const std::string padded = std::string(hex_digest) + "00";
  std::string text;
  for (std::size_t at = 0; at < padded.size(); at += 3) {
    const unsigned long bits = std::stoul(padded.substr(at, 3), nullptr, 16);
    text += {kDigits[bits >> 6], kDigits[bits & 63]};
  }
  text.back() = '=';
  return fmt::format("'sha256-{}'", text);
}

std::string cell_html(const Cell& cell) {
  if (const auto* text = std::get_if<std::string>(&cell)) return "<td>" + escaped(*text) + "</td>";
  const auto* count = std::get_if<std::int64_t>(&cell);
  const auto* real = std::get_if<double>(&cell);
  const double value = count != nullptr ? *count : real != nullptr ? *real : kAbsent;
  if (!std::isfinite(value)) return R"(<td class="number" data-value="">–</td>)";
  return fmt::format(R"(<td class="number" data-value="{}">{}</td>)", value, number_text(value));
}

class PageWriter {
 public:
  void figure(const Figure& figure) {
    html += fmt::format(
        "<figure>\n<div class=\"scroll\" tabindex=\"0\">{}</div>\n"
        "<figcaption><b>Figure {}. {}.</b> {}</figcaption>\n</figure>\n",
        figure.svg, ++figures_, escaped(figure.heading.title), escaped(figure.heading.caption));
  }

  void table(const TitledTable& titled) {
    const auto& [columns, rows] = titled.table;
    if (rows.empty()) return;
    const std::size_t shown = std::min(rows.size(), kMostTableRows);
    html += fmt::format(
        "<p class=\"caption\" id=\"table-{0}\"><b>Table {0}. {1}.</b> {2}{3}</p>\n"
        "<div class=\"scroll\"><table aria-labelledby=\"table-{0}\">\n"
        "<thead><tr>",
        ++tables_, escaped(titled.title), escaped(titled.caption),
        shown < rows.size()
            ? fmt::format(" The first {} of {}.", with_commas(shown), counted(rows.size(), "row"))
            : "");
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const bool words = std::ranges::any_of(
          rows, [&](const auto& row) { return std::holds_alternative<std::string>(row[i]); });
      std::string title = columns[i].name;
      std::ranges::replace(title, '_', ' ');
      html += fmt::format(R"(<th scope="col"{}><button type="button">{}</button></th>)",
                          words ? "" : R"( class="number")", escaped(title));
    }
    html += "</tr></thead>\n<tbody>\n";
    for (std::size_t i = 0; i < shown; ++i) {
      html += "<tr>";
      for (const Cell& cell : rows[i]) html += cell_html(cell);
      html += "</tr>\n";
    }
    html += "</tbody></table></div>\n";
  }

  void section(const Section& section) {
    html += "<section>\n" + element("h2", section.heading);
    for (const Message& paragraph : section.paragraphs) html += element("p", paragraph);
    for (const Figure& each : section.figures) figure(each);
    for (const TitledTable& each : section.tables) table(each);
    html += "</section>\n";
  }

  void provenance(const std::vector<Message>& method, const Provenance& provenance) {
    html += "<section id=\"repeat\" class=\"notes\">\n<h2>How this was made</h2>\n";
    for (const Message& paragraph : method) html += element("p", paragraph);
    html += "<dl>\n";
    const std::string line = shell_line(provenance.command);
    if (!line.empty()) html += "<dt>Command</dt>\n<dd>" + element("code", line) + "</dd>\n";
    if (!provenance.inputs.empty()) html += element("dt", "Input");
    for (const std::string& path : provenance.inputs) {
      std::error_code no_file;
      const std::uintmax_t size = std::filesystem::file_size(path, no_file);
      const std::string name = path == "-" ? "standard input" : path;
      html += element("dd", no_file ? name : fmt::format("{} ({})", name, counted(size, "byte")));
    }
    html += element("dt", "Seed") + element("dd", std::to_string(provenance.seed));
    html += element("dt", "Version") + element("dd", "tiecast " TIECAST_VERSION);
    if (!provenance.notes.empty()) html += element("dt", "Notes from the run");
    std::set<std::string> said;
    for (const Message& paragraph : method) said.insert(paragraph.text());
    for (const Message& note : provenance.notes) {
      if (said.insert(note.text()).second) html += element("dd", note);
    }
    html += "</dl>\n</section>\n";
  }

  std::string html;

 private:
  int figures_ = 0;
  int tables_ = 0;
};

}  // namespace

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words)
    line.append(line.empty() ? "" : " ").append(shell_word(word));
  return line;
}

std::string html_page(const Report& report, const Provenance& provenance) {
  PageWriter page;
  page.html = fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src {2}; script-src {3}; base-uri 'none'; form-action 'none'">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<main class="page">
<header>
<h1>{0}</h1>
<div id="finding">
)",
                          escaped(report.title), assets::page_style,
                          policy_source(assets::page_style_sha256),
                          policy_source(assets::page_script_sha256));
  for (const Message& paragraph : report.finding) page.html += element("p", paragraph);
  page.html += "</div>\n</header>\n";

  const bool explorer = !report.explorer.empty();
  if (explorer) page.html += "<div id=\"explorer\"></div>\n<noscript>\n";
  for (const Section& section : report.sections) page.section(section);
  for (const Figure& figure : report.explorer_figures) page.figure(figure);
  if (explorer) page.html += "</noscript>\n";
  page.provenance(report.method, provenance);

  page.html += "</main>\n";
  if (explorer) {
    page.html += fmt::format("<script type=\"application/json\" id=\"forecast\">{}</script>\n",
                             report.explorer);
  }
  page.html += fmt::format("<script type=\"module\">{}</script>\n", assets::page_script);
  return std::move(page.html) + "</body>\n</html>\n";
}

}  // namespace tiecast::report

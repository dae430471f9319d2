#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "tiecast/base/text.hpp"
#include "tiecast/report/markup.hpp"
#include "tiecast/report/report.hpp"

namespace tiecast::report {

// The files of assets/, defined by cmake/embed.cmake.
namespace assets {
extern const char* const page_css;
extern const char* const page_js;
extern const char* const explorer_html;
extern const char* const explorer_js;
}  // namespace assets

namespace {

constexpr std::size_t kMostTableRows = 1000;

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>\n", tag, escaped(text));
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
        "<div class=\"scroll\"><table class=\"sortable\" aria-labelledby=\"table-{0}\">\n"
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

  void provenance(const Provenance& provenance) {
    html += "<section id=\"repeat\">\n<h2>How to repeat this</h2>\n<dl>\n";
    std::string line;
    for (const std::string& word : provenance.command) {
      line.append(line.empty() ? "" : " ").append(shell_word(word));
    }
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
    for (const Message& note : provenance.notes) html += element("dd", note);
    html += "</dl>\n</section>\n";
  }

  std::string html;

 private:
  int figures_ = 0;
  int tables_ = 0;
};

}  // namespace

std::string html_page(const Report& report, const Provenance& provenance) {
  PageWriter page;
  page.html = fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<main>
<h1>{0}</h1>
<section id="finding">
)",
                          escaped(report.title), assets::page_css);
  for (const Message& paragraph : report.finding) page.html += element("p", paragraph);
  page.html += "</section>\n";

  const bool explorer = !report.explorer.empty();
  if (explorer) page.html += fmt::format("{}<noscript>\n", assets::explorer_html);
  for (const Figure& figure : report.explorer_figures) page.figure(figure);
  if (explorer) page.html += "</noscript>\n";
  for (const Section& section : report.sections) page.section(section);
  page.provenance(provenance);

  page.html += fmt::format("</main>\n<script type=\"module\">{}</script>\n", assets::page_js);
  if (explorer) {
    page.html += fmt::format(
        "<script type=\"application/json\" id=\"forecast\">{}</script>\n"
        "<script type=\"module\">{}</script>\n",
        report.explorer, assets::explorer_js);
  }
  return std::move(page.html) + "</body>\n</html>\n";
}

}  // namespace tiecast::report

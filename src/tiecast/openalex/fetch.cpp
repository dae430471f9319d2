#include "tiecast/openalex/fetch.hpp"

#include <zlib.h>

#include "tiecast/base/error.hpp"
#include "tiecast/base/text.hpp"
#include "tiecast/openalex/download.hpp"
#include "tiecast/openalex/partners.hpp"

namespace tiecast::openalex {
namespace {

/// Each request has a name of its own, so that a changed one neither resumes nor ruins another.
std::string journal_path(const std::string& output, const FetchOptions& options,
                         const Service& service, const ResolvedSelection& selection) {
  const std::string request = fmt::format("{} {} {}", service.base_url, listed(selection.lists),
                                          options.partners ? options.partner_papers : 0);
  const auto* bytes = reinterpret_cast<const Bytef*>(request.data());
  return fmt::format("{}.{:08x}.partial", output, crc32_z(0, bytes, request.size()));
}

Message partners_note(const Partners& partners, const FetchOptions& options) {
  const Message note = fmt::format(
      "These papers hold only part of the work of {} from outside, so forecasts underrate them.",
      counted(partners.all, "co-author"));
  if (partners.close.empty()) {
    return message("{} {} with {} fetches their other papers too.", note, option("partners"),
                   option("partner-papers", 1));
  }
  return message("{} {} also fetches the other papers of the {} with at least {} here.", note,
                 option("partners"), with_commas(partners.close.size()),
                 counted(options.partner_papers, "paper"));
}

Fetched fill_journal(const FetchOptions& options, const ResolvedSelection& selection,
                     Client& client, Journal& journal, const Context& context) {
  Fetched fetched;
  const auto add = [&](const std::vector<List>& lists, std::string_view described) {
    fetched.missing += download(lists, described, options.accept_short, client, journal, context);
    if (fetched.missing == 0 || options.accept_short) return;
    throw InputError(
        message("OpenAlex counted {} that it did not give, so nothing was written. {} writes what "
                "has come.",
                counted(fetched.missing, "work"), option("accept-short")));
  };
  add(selection.lists, selection.description);
  if (journal.works() == 0) {
    throw InputError(fmt::format("OpenAlex has no works {}.", selection.description));
  }
  if (selection.home.empty()) return fetched;
  const Partners partners = find_partners(journal, selection, options.partner_papers, context);
  fetched.partners = partners.close.size();
  if (options.partners && fetched.partners > 0) {
    add(lists_of_authors(partners.close, options.selection),
        "by " + counted(fetched.partners, "partner"));
  } else if (partners.all > 0) {
    context.note(partners_note(partners, options));
  }
  return fetched;
}

Cell text_or_nothing(std::string_view text) {
  return text.empty() ? Cell() : Cell(std::string(text));
}

}  // namespace

Fetched fetch(const FetchOptions& options, const Service& service, const std::string& resume_at,
              Output& output, const Context& context) {
  if (options.partners && options.selection.institutions.empty()) {
    throw UsageError(message("{} needs {}.", option("partners"), option("institution")));
  }
  Client client(service, context);
  const ResolvedSelection selection = resolve(options.selection, client);
  Journal journal(journal_path(resume_at, options, service, selection));
  if (journal.works() > 0) {
    context.note(fmt::format("Resuming after {}.", counted(journal.works(), "work")));
  }
  const auto kept = [&] {
    return fmt::format("{} kept in {}, and the same command goes on from there.",
                       counted(journal.works(), "work is", "works are"), journal.path());
  };
  Fetched fetched;
  try {
    fetched = fill_journal(options, selection, client, journal, context);
    journal.for_each_work([&](const List& list, std::string_view line) {
      context.check_cancelled();
      fetched.partner_works += std::ranges::count(selection.lists, list) == 0 ? 1 : 0;
      output.write(line);
    });
  } catch (const InputError& error) {
    if (journal.works() == 0) throw;
    throw InputError(error.message() + "\n" + kept());
  } catch (const Cancelled&) {
    if (journal.works() > 0) context.note(kept());
    throw;
  }
  fetched.works = journal.works();
  fetched.calls = client.calls();
  fetched.journal = journal.path();
  return fetched;
}

Table estimate_fetch(const Selection& selection, const Service& service, const Context& context) {
  Client client(service, context);
  const ResolvedSelection resolved = resolve(selection, client);
  Estimate estimate;
  for (const List& list : resolved.lists) estimate.add(list, count_works(list, client));
  context.note((resolved.lists.size() > 1 ? "At most " : "The ") +
               cost_note(estimate, resolved.description, client));
  Table table;
  table.rows.emplace_back();
  for (const std::uint64_t count : {estimate.works, estimate.calls, estimate.credits}) {
    table.rows[0].emplace_back(static_cast<std::int64_t>(count));
  }
  Cell& left = table.rows[0].emplace_back();
  if (client.credits_left()) left = *client.credits_left();
  add_columns(table.columns, Column::count, {"works", "calls", "credits", "credits_left"});
  return table;
}

Table find_institutions(std::string_view name, const Service& service, const Context& context) {
  if (trim(name).empty()) throw UsageError(option("find-institution") + " is empty.");
  Client client(service, context);
  simdjson::dom::parser parser;
  const JsonValue answer = client.page(
      "/institutions?select=id,ror,display_name,country_code,works_count&per_page=25&search=" +
          percent_encoded(name),
      parser);
  Table table;
  add_columns(table.columns, Column::text, {"institution", "ror", "country"});
  add_columns(table.columns, Column::count, {"works"});
  add_columns(table.columns, Column::text, {"id"});
  for_each_item(answer["results"], [&](JsonValue found) {
    table.rows.push_back({std::string(json_text(found["display_name"])),
                          text_or_nothing(bare_id(json_text(found["ror"]))),
                          text_or_nothing(json_text(found["country_code"])),
                          static_cast<std::int64_t>(count_of(found["works_count"])),
                          std::string(bare_id(json_text(found["id"])))});
  });
  const std::uint64_t count = count_of(answer["meta"]["count"]);
  if (table.rows.empty()) {
    context.note(fmt::format("No institution matches \"{}\". Only whole words count.", name));
  } else if (count > table.rows.size()) {
    context.note(
        fmt::format("These are the best {} of {} matches.", table.rows.size(), with_commas(count)));
  }
  return table;
}

}  // namespace tiecast::openalex

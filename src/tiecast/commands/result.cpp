#include "tiecast/commands/result.hpp"

namespace tiecast {

void Result::add(std::string name, Table table, Reader readers, std::string heading) {
  if (table.rows.empty()) readers &= kProgram;
  tables.push_back({[title = std::move(name), held = std::move(table)](TableSink& sink) {
                      held.write(title, sink);
                    },
                    readers, std::move(heading)});
}

}  // namespace tiecast

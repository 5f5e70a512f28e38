#include "dataset/store/database.h"

#include <sqlite3.h>

namespace chainlook {
namespace {

constexpr int patienceMilliseconds = 10'000;

int bindValue(sqlite3_stmt* statement, int index, const Database::Value& value) {
    if (const auto* integer = std::get_if<int64_t>(&value)) {
        return sqlite3_bind_int64(statement, index, *integer);
    }
    if (const auto* real = std::get_if<double>(&value)) {
        return sqlite3_bind_double(statement, index, *real);
    }
    const auto text = std::get<std::string_view>(value);
    return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                               SQLITE_UTF8);
}

} // namespace

int64_t Database::Row::integer(int column) const {
    return sqlite3_column_int64(m_statement, column);
}

double Database::Row::real(int column) const {
    return sqlite3_column_double(m_statement, column);
}

std::string Database::Row::text(int column) const {
    const auto* bytes = static_cast<const char*>(sqlite3_column_blob(m_statement, column));
    return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(m_statement, column));
}

Database::Database(fs::path file) : m_file(std::move(file)), m_connection(nullptr, sqlite3_close_v2) {
    sqlite3* connection = nullptr;
    const int status = sqlite3_open(m_file.c_str(), &connection);
    m_connection.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, patienceMilliseconds);
}

void Database::check(int status) const {
    if (status != SQLITE_OK && status != SQLITE_DONE) {
        throw FileError(m_file, sqlite3_errmsg(m_connection.get()));
    }
}

void Database::run(const std::string& sql, Values values, const std::function<void(const Row&)>& onRow) const {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v2(m_connection.get(), sql.c_str(), -1, &statement, nullptr));
    const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> owner(statement, sqlite3_finalize);
    int index = 0;
    for (const Value& value : values) {
        check(bindValue(statement, ++index, value));
    }
    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        if (onRow) {
            onRow(Row(statement));
        }
    }
    check(status);
}

int64_t Database::integer(const std::string& sql, Values values) const {
    int64_t result = 0;
    run(sql, values, [&](const Row& row) { result = row.integer(0); });
    return result;
}

void Database::runScript(const char* sql) const {
    check(sqlite3_exec(m_connection.get(), sql, nullptr, nullptr, nullptr));
}

void Database::transaction(const std::function<void()>& work) const {
    if (sqlite3_get_autocommit(m_connection.get()) == 0) {
        work();
        return;
    }
    runScript("BEGIN IMMEDIATE");
    try {
        work();
        runScript("COMMIT");
    } catch (...) {
        // After some errors SQLite has rolled back by itself, and then this fails harmlessly.
        sqlite3_exec(m_connection.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

} // namespace chainlook

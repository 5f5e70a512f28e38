#pragma once

#include <QStringList>

namespace chainlook::html {

/// Around what is HTML already.
inline QString tag(const QString& name, const QString& inner) {
    return '<' + name + '>' + inner + "</" + name + '>';
}

/// Around plain text, whatever it holds.
inline QString text(const QString& name, const QString& plain) {
    return tag(name, plain.toHtmlEscaped().replace('\n', "<br>"));
}

/// Of plain text. Without `heads` it has no heading row.
inline QString table(const QStringList& heads, const QList<QStringList>& rows) {
    const auto row = [](const QString& kind, const QStringList& cells) {
        QString inner;
        for (const QString& cell : cells) {
            inner += text(kind, cell);
        }
        return tag("tr", inner);
    };
    QString inner = heads.isEmpty() ? "" : tag("thead", row("th", heads));
    for (const QStringList& cells : rows) {
        inner += row("td", cells) + '\n';
    }
    return R"(<table cellspacing="0" width="100%">)" + inner + "</table>";
}

} // namespace chainlook::html

#pragma once

#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include <functional>

namespace chainlook {

/// A dialog with targets for gloved hands. It deletes itself once closed.
class FormDialog : public QDialog {
public:
    FormDialog(QWidget* parent, const QString& title);

    [[nodiscard]] QFormLayout& form() const { return *m_form; }
    void addField(const QString& label, QWidget* field);
    /// These fields are named after their labels.
    QLineEdit* addText(const QString& label, const QString& text = {});
    QSpinBox* addNumber(const QString& label, int value, int least = 0, int most = 9999);
    /// Runs `work`, and shows in the dialog what it throws. Returns whether it succeeded.
    bool attempt(const std::function<void()>& work);
    /// A button in the bottom row that does `work`, and closes the dialog if it `closes` and succeeded.
    QPushButton* addButton(const QString& verb, const std::function<void()>& work, bool closes = true);
    /// Shows the dialog, with `verb` on the button that Return presses.
    void ask(const QString& verb, const std::function<void()>& work);
    /// Shows it with no more than a way out.
    void present();

private:
    void openWith(const QString& wayOut);

    QFormLayout* m_form;
    QLabel* m_problem;
    QHBoxLayout* m_buttons;
};

/// Without stray spaces.
inline std::string typed(const QLineEdit* field) {
    return field->text().simplified().toStdString();
}

/// `number` between a large minus and a large plus.
QWidget* withSteppers(QSpinBox* number);

} // namespace chainlook

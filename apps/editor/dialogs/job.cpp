#include "editor/dialogs/job.h"

#include <atomic>
#include <future>

#include <QDialog>
#include <QProgressBar>
#include <QTimer>

#include "editor/widgets/parts.h"

namespace nebula::editor {
namespace {

/// It stays until the work has stopped, also after Cancel.
class JobDialog : public QDialog {
public:
    using QDialog::QDialog;
    void reject() override { canceled = true; }
    std::atomic<bool> canceled = false;
};

}  // namespace

void run_job(QWidget* parent, const QString& title,
             const std::function<void(const Progress&)>& work) {
    using namespace std::chrono_literals;
    JobDialog dialog(parent);
    std::atomic<double> share = 0;
    std::future<void> done = std::async(std::launch::async, [&] {
        work(Progress([&](double reached) {
            share = reached;
            return !dialog.canceled;
        }));
    });
    if (done.wait_for(200ms) != std::future_status::ready) {
        auto* bar = new QProgressBar;
        bar->setTextVisible(false);
        bar->setMinimumWidth(360);
        QVBoxLayout* column = make_column(&dialog, 18, 12);
        column->addWidget(make_label(title));
        column->addWidget(bar);
        column->addLayout(make_row({nullptr, make_button("Cancel", "", [&] { dialog.reject(); })}));
        QTimer timer;
        QObject::connect(&timer, &QTimer::timeout, &dialog, [&] {
            bar->setValue(static_cast<int>(100 * share));
            if (done.wait_for(0s) == std::future_status::ready) dialog.accept();
        });
        timer.start(30);
        dialog.setObjectName("job");
        dialog.setWindowTitle("Nebula Forge");
        dialog.exec();
    }
    done.get();
}

}  // namespace nebula::editor

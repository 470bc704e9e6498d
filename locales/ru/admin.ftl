## Что игроки узнают о решениях владельцев.

maintenance = Новых партий пока нет: { $reason }
person-blocked = Владелец бота вас заблокировал. Начатые партии можно доиграть, и /privacy по-прежнему работает.
group-blocked = Владелец бота заблокировал эту группу. Начатые партии можно доиграть.
privacy-blocked = Владелец бота вас заблокировал. Ваш id останется в этом списке, даже если удалить остальное.
admin-not-owner = Это для владельцев бота, чьи id указаны в DURAK_OWNERS. Ваш id: { $id }.

## /admin. Слова после команды одни на всех языках.

admin-figures =
    🛠 <b>Бот сейчас</b>
    Идёт партий: { $games }
    Столов ждёт игроков: { $lobbies }
    Людей за столами: { $seated }
    Сыграно партий: { $finished }, за последние сутки: { $finished_lately }
    Людей: { $people }, групп: { $groups }, заблокировано: { $blocked }
admin-busiest = <b>Группы, где больше всего столов</b>
admin-last-blocked = <b>Последние блокировки</b>
admin-help =
    <code>/admin block</code> или <code>/admin unblock</code> и id или имя пользователя
    <code>/admin maintenance</code> и причина: остановить новые раздачи
    <code>/admin maintenance off</code>: снова их разрешить
admin-unclear = После /admin напишите block, unblock или maintenance. Без них я покажу цифры.
admin-whom = Укажите одного человека или группу: id или имя пользователя с @. У группы id начинается с минуса.
admin-unknown-username = Я не знаю никого с таким именем пользователя. Укажите id.
admin-is-owner = Владельца заблокировать нельзя.
admin-blocked = { $id } теперь в списке заблокированных. Начатые партии можно доиграть.
admin-unblocked = { $id } больше не в списке заблокированных.
admin-not-blocked = { $id } нет в списке заблокированных.
admin-reason-needed = Добавьте причину, которую увидят игроки (знаков: не больше { $limit }), или напишите off, чтобы снова разрешить раздачи.
admin-maintenance-on = Техработы: новых раздач нет. Игроки видят причину: { $reason }
admin-maintenance-off = Техработы выключены, карты раздаются.

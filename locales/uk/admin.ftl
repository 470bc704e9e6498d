## Що гравці дізнаються про рішення власників.

maintenance = Нових партій поки немає: { $reason }
person-blocked = Власник бота вас заблокував. Розпочаті партії можна дограти, і /privacy далі працює.
group-blocked = Власник бота заблокував цю групу. Розпочаті партії можна дограти.
privacy-blocked = Власник бота вас заблокував. Ваш id лишиться в цьому списку, навіть якщо видалити решту.
admin-not-owner = Це для власників бота, чиї id вказано в DURAK_OWNERS. Ваш id: { $id }.

## /admin. Слова після команди однакові всіма мовами.

admin-figures =
    🛠 <b>Бот зараз</b>
    Триває партій: { $games }
    Столів чекає на гравців: { $lobbies }
    Людей за столами: { $seated }
    Зіграно партій: { $finished }, за останню добу: { $finished_lately }
    Людей: { $people }, груп: { $groups }, заблоковано: { $blocked }
admin-busiest = <b>Групи, де найбільше столів</b>
admin-last-blocked = <b>Останні блокування</b>
admin-help =
    <code>/admin block</code> або <code>/admin unblock</code> та id або ім’я користувача
    <code>/admin maintenance</code> і причина: зупинити нові роздачі
    <code>/admin maintenance off</code>: знову їх дозволити
admin-unclear = Після /admin напишіть block, unblock або maintenance. Без них я покажу цифри.
admin-whom = Вкажіть одну людину чи групу: id або ім’я користувача з @. У групи id починається з мінуса.
admin-unknown-username = Я не знаю нікого з таким ім’ям користувача. Вкажіть id.
admin-is-owner = Власника заблокувати не можна.
admin-blocked = { $id } тепер у списку заблокованих. Розпочаті партії можна дограти.
admin-unblocked = { $id } більше не в списку заблокованих.
admin-not-blocked = { $id } немає в списку заблокованих.
admin-reason-needed = Додайте причину, яку побачать гравці (знаків: не більше { $limit }), або напишіть off, щоб знову дозволити роздачі.
admin-maintenance-on = Техроботи: нових роздач немає. Гравці бачать причину: { $reason }
admin-maintenance-off = Техроботи вимкнено, карти роздаються.

title = الفانوس الأخير
tagline = احرس النور حتى الفجر
play = ابدأ الحراسة
settings = الإعدادات
back = رجوع
hall = قاعة الحراس
warden = حارس البرج { $tower }
banished = { $count ->
    [zero] لا أشباح
    [one] شبح واحد
    [two] شبحان
    [few] { $count } أشباح
    [many] { $count } شبحًا
   *[other] { $count } شبح
}

general = عام
language = اللغة
size = حجم الواجهة
numbers = أرقام الضرر
controls = التحكم
keyboard = لوحة المفاتيح
gamepad = ذراع التحكم
rebind = اضغط مفتاحًا أو زرًا لتعيين { $ability }
    .cancel = للإلغاء اضغط Esc أو B

strike = ضربة
flame = لهب
frost = صقيع
mend = شفاء
health = الصحة
oil = زيت الفانوس
wraith = شبح
defeat = انطفأ النور

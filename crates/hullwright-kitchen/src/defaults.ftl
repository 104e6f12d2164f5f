## Text for content whose own locale lacks these messages.

kitchen-examine-setting = It is set to { $setting }.
kitchen-examine-kept = It keeps { $amount } units of { $reagent }.

import i18next from 'i18next';
import { initReactI18next, useTranslation } from 'react-i18next';

export const languages = { en: 'English', 'zh-CN': '简体中文' };
export type Language = keyof typeof languages;

/** One text in every language. `one` is the English for a `{{count}}` of 1. */
interface Entry {
  en: string;
  zh: string;
  one?: string;
}

type Placeholders<Text> = Text extends `${string}{{${infer Name}}}${infer Rest}` ? Name | Placeholders<Rest> : never;

type Values<Text> = [Placeholders<Text>] extends [never] ? [] : [values: Record<Placeholders<Text>, string | number>];

export type Translate<Texts extends Record<string, Entry>> = <Key extends keyof Texts & string>(
  key: Key,
  ...values: Values<Texts[Key]['en']>
) => string;

const stored = 'sluice.language';

i18next.on('languageChanged', (language) => {
  document.documentElement.lang = language;
});

void i18next.use(initReactI18next).init({
  lng: localStorage.getItem(stored) ?? (navigator.language.startsWith('zh') ? 'zh-CN' : 'en'),
  fallbackLng: 'en',
  resources: {},
  initAsync: false,
  showSupportNotice: false,
  // React escapes what it shows.
  interpolation: { escapeValue: false },
});

export function setLanguage(language: Language) {
  localStorage.setItem(stored, language);
  void i18next.changeLanguage(language);
}

export function useLanguage() {
  return useTranslation().i18n.language as Language;
}

let bundles = 0;

/**
 * Declares a feature's texts, and gives the hook that translates them. The compiler refuses a text that lacks a
 * language, an unknown key, and a call that leaves out a `{{placeholder}}`.
 */
export function defineTexts<const Texts extends Record<string, Entry>>(texts: Texts): () => Translate<Texts> {
  const namespace = `texts-${bundles++}`;
  const english: Record<string, string> = {};
  const chinese: Record<string, string> = {};
  for (const [key, { en, zh, one }] of Object.entries(texts)) {
    english[key] = en;
    english[`${key}_one`] = one ?? en;
    chinese[key] = zh;
  }
  i18next.addResourceBundle('en', namespace, english).addResourceBundle('zh-CN', namespace, chinese);
  return function useTexts() {
    return useTranslation(namespace).t as unknown as Translate<Texts>;
  };
}

import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  upload: { en: 'Upload', zh: '上传' },
  title: { en: 'Upload to {{project}}', zh: '上传到 {{project}}' },
  choose: { en: 'Drop a zip here, or click to choose one', zh: '将 zip 拖到此处，或点击选择' },
  effect: {
    en: 'It is checked first, and then becomes the current version. Runs under way keep theirs.',
    zh: '检查通过后即成为当前版本。进行中的运行仍使用原版本。',
  },
  sending: { en: 'Sent {{sent}} of {{size}}', zh: '已发送 {{sent}}，共 {{size}}' },
  checking: { en: 'Checking the project…', zh: '正在检查项目…' },
  refused: {
    one: 'Nothing was changed, because the zip has an error.',
    en: 'Nothing was changed, because the zip has {{count}} errors.',
    zh: 'zip 中有 {{count}} 个错误，未做任何更改。',
  },
  done: { en: 'Version {{version}} is now current.', zh: '当前版本现为 {{version}}。' },
  problems: { en: 'Problems', zh: '问题' },
  ERROR: { en: 'Error', zh: '错误' },
  WARNING: { en: 'Warning', zh: '警告' },
  fix: { en: 'Fix:', zh: '修复：' },
});

import { defineTexts } from '@/text/defineTexts';

export const useText = defineTexts({
  files: { en: 'Files', zh: '文件' },
  file: { en: 'File', zh: '文件' },
  find: { en: 'Find a file', zh: '查找文件' },
  noFile: { en: 'No file matches', zh: '没有匹配的文件' },
  all: { en: 'All files', zh: '全部文件' },
  binary: { en: 'This file is not text', zh: '此文件不是文本' },
  inZip: {
    en: "It is in the version's zip, which you can download under Versions.",
    zh: '可在“版本”页下载该版本的 zip 获取。',
  },
  truncated: { en: 'Only its first MiB is shown.', zh: '仅显示前 1 MiB。' },
});

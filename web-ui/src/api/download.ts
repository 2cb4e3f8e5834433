/** Saves a reply as a file. A plain link would not carry the user's token. Call the API with `parseAs: 'blob'`. */
export async function saveAs(fileName: string, call: Promise<{ data?: Blob }>) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL((await call).data ?? new Blob());
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
